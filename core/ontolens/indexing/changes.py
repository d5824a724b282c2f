"""Compares the sources on disk with what the index holds."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ontolens.arrays.ops import Ints, run_starts
from ontolens.paths import is_under
from ontolens.settings import Settings
from ontolens.sources.scan import FileStamp, scan
from ontolens.status import SourceRole
from ontolens.store.collection import Collection, Part
from ontolens.store.rows import RETRY
from ontolens.store.snapshot import Snapshot

Rows = list[tuple[str, range]]
"""Segments' names, each with a run of its rows."""


@dataclass(slots=True)
class Changes:
    to_read: dict[SourceRole, list[FileStamp]] = field(default_factory=dict)
    replaced: dict[tuple[SourceRole, str], Rows] = field(default_factory=dict)
    """The present rows of files that will be read again."""
    gone: Rows = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    offline: list[str] = field(default_factory=list)


def find_changes(snapshot: Snapshot, settings: Settings, *, retry_unreadable: bool) -> Changes:
    changes = Changes()
    found: dict[SourceRole, dict[str, FileStamp]] = {role: {} for role in SourceRole}
    unknown: dict[SourceRole, list[str]] = {role: [] for role in SourceRole}
    sources = settings.sources()
    for root, role in sources:
        listing = scan(Path(root))
        # A reference folder inside a document folder holds references only, and the other way round.
        inner = [path for path, other in sources if other != role and path != root and is_under(path, root)]
        files = (
            [it for it in listing.files if not any(is_under(it.path, path) for path in inner)]
            if inner
            else listing.files
        )
        found[role].update((it.path, _storable(it)) for it in files)
        unknown[role] += [root] if listing.offline else listing.unlisted
        changes.skipped += listing.skipped
        if listing.offline and (not os.path.exists(root) or _holds_any(snapshot.collections[role], root)):
            changes.offline.append(root)

    for role, collection in snapshot.collections.items():
        stamps = _indexed_stamps(collection, retry_unreadable)
        changes.to_read[role] = sorted(it for path, it in found[role].items() if stamps.get(path) != it[1:])
        stale = {it.path for it in changes.to_read[role] if it.path in stamps}
        for path, rows in _rows_of(stale, collection):
            changes.replaced.setdefault((role, path), []).append(rows)
        missing = stamps.keys() - found[role].keys()
        gone = {path for path in missing if not any(is_under(path, folder) for folder in unknown[role])}
        changes.gone += [rows for _, rows in _rows_of(gone, collection)]
    changes.skipped = sorted(set(changes.skipped))
    return changes


def _storable(file: FileStamp) -> FileStamp:
    """Real files are dated 1601 or 2400, which 64 bits of nanoseconds can't hold."""
    modified_ns = file.modified_ns % 2**63
    return file if modified_ns == file.modified_ns else file._replace(modified_ns=modified_ns)


def _holds_any(collection: Collection, root: str) -> bool:
    return any(is_under(path, root) for path in _indexed_stamps(collection, False))


def _indexed_stamps(collection: Collection, retry_unreadable: bool) -> dict[str, tuple[int, int]]:
    """Each file's size and time."""
    stamps: dict[str, tuple[int, int]] = {}
    retries: set[str] = set()
    for part in collection.parts:
        table, firsts = part.segment.rows, _file_runs(part, collection)[0]
        paths, numbers = table.shared("path")
        sizes, times = (table.numbers(name)[firsts].tolist() for name in ("size", "modified_ns"))
        files = map(paths.__getitem__, numbers[firsts].tolist())
        stamps.update(zip(files, zip(sizes, times, strict=True), strict=True))
        is_retried = table.has_problem() if retry_unreadable else table.numbers("modified_ns") == RETRY
        is_retried = is_retried & collection.present[part.base : part.base + len(table)]
        retries.update(paths[number] for number in numbers[is_retried].tolist())
    stamps.update(dict.fromkeys(retries, (0, RETRY)))
    return stamps


def _rows_of(files: set[str], collection: Collection) -> Iterator[tuple[str, tuple[str, range]]]:
    for part in collection.parts if files else ():
        paths, numbers = part.segment.rows.shared("path")
        firsts, ends = _file_runs(part, collection)
        for number, first, end in zip(numbers[firsts].tolist(), firsts.tolist(), ends.tolist(), strict=True):
            if paths[number] in files:
                yield paths[number], (part.record.name, range(first, end))


def _file_runs(part: Part, collection: Collection) -> tuple[Ints, Ints]:
    """Where each run of present rows from one file starts, and where it ends."""
    present = collection.present[part.base : part.base + part.record.rows]
    firsts = run_starts(part.segment.rows.numbers("path") * 2.0 + present)
    ends = np.append(firsts[1:], len(present))
    return firsts[present[firsts]], ends[present[firsts]]
