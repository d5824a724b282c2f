"""Compares the sources on disk with what the index holds."""

import os
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ontolens.arrays.ops import run_starts
from ontolens.paths import is_under
from ontolens.settings import Settings
from ontolens.sources.scan import FileStamp, scan
from ontolens.status import SourceRole
from ontolens.store.collection import Collection
from ontolens.store.snapshot import Snapshot

RETRY = -1
"""As a file's time, it makes the next refresh read the file again."""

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
        stamps, rows = _indexed_files(collection, retry_unreadable)
        changes.to_read[role] = sorted(it for path, it in found[role].items() if stamps.get(path) != it[1:])
        changes.replaced |= {
            (role, it.path): rows[it.path] for it in changes.to_read[role] if it.path in rows
        }
        for path in stamps.keys() - found[role].keys():
            if not any(is_under(path, folder) for folder in unknown[role]):
                changes.gone += rows[path]
    changes.skipped = sorted(set(changes.skipped))
    return changes


def _storable(file: FileStamp) -> FileStamp:
    """Real files are dated 1601 or 2400, which 64 bits of nanoseconds can't hold."""
    modified_ns = file.modified_ns % 2**63
    return file if modified_ns == file.modified_ns else file._replace(modified_ns=modified_ns)


def _holds_any(collection: Collection, root: str) -> bool:
    return any(is_under(path, root) for path in _indexed_files(collection, False)[0])


def _indexed_files(
    collection: Collection, retry_unreadable: bool
) -> tuple[dict[str, tuple[int, int]], dict[str, Rows]]:
    """Each file's size and time, and its rows."""
    stamps: dict[str, tuple[int, int]] = {}
    rows: dict[str, Rows] = defaultdict(list)
    retries: set[str] = set()
    for part in collection.parts:
        table = part.segment.rows
        paths, numbers = table.shared("path")
        present = collection.present[part.base : part.base + len(table)]
        firsts = run_starts(numbers * 2.0 + present)
        runs = zip(firsts.tolist(), [*firsts[1:].tolist(), len(table)], strict=True)
        columns = (
            column[firsts].tolist()
            for column in (present, numbers, table.numbers("size"), table.numbers("modified_ns"))
        )
        for run, is_present, number, size, modified_ns in zip(runs, *columns, strict=True):
            if is_present:
                stamps[paths[number]] = (size, modified_ns)
                rows[paths[number]].append((part.record.name, range(*run)))
        is_retried = table.has_problem() if retry_unreadable else table.numbers("modified_ns") == RETRY
        retries.update(paths[number] for number in numbers[is_retried & present].tolist())
    return stamps | dict.fromkeys(retries, (0, RETRY)), rows
