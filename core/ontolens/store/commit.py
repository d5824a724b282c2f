"""Commits: the atomic switch from one state of the index to the next."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_intdigest

from ontolens.arrays.file import ArrayFile, write_arrays
from ontolens.durable import fresh_name, replace_synced
from ontolens.errors import DamagedIndexError, LibraryError
from ontolens.json_values import with_tuples
from ontolens.store.toc import INDEX_NAME, IndexFolder, SegmentRecord, toc_bytes, toc_name

_LOCK = f"{INDEX_NAME}_WRITELOCK"
_STATE_NAME = re.compile(r"commit_(\d+)\.state")
# Nothing else is ever deleted: in a library from elsewhere, the folder could be a link to any other.
_OWN_NAME = re.compile(rf"[0-9a-f]{{16}}\.[a-z]+|{_STATE_NAME.pattern}|\.?_{INDEX_NAME}_\d+\.toc(\.\w+)?")


@dataclass(frozen=True, slots=True)
class Commit:
    generation: int = -1
    records: tuple[SegmentRecord, ...] = ()
    language: str = "en"
    ontology: str = ""
    """The compiled ontology's file name, or empty."""
    ontology_inputs: dict[str, Any] = field(default_factory=dict)
    """What it was compiled from, to tell when that has changed."""
    links: str = ""
    """The reference links' file name, or empty."""
    abilities: str = ""
    """What the readers could do, to tell when unreadable files deserve another try."""
    skipped: tuple[tuple[str, str], ...] = ()
    """Paths that the scan passed over, with reasons."""
    offline: tuple[str, ...] = ()
    inputs: int = 0
    """`Settings.inputs_key` of the sources that were read in full, or 0 midway."""

    def file_names(self) -> set[str]:
        names = {name for record in self.records for name in (record.name, record.annotations)}
        names |= {self.ontology, self.links, toc_name(self.generation), _state_name(self.generation)}
        return names - {""}


_STATE_FIELDS = [it.name for it in fields(Commit) if it.name not in ("generation", "records")]


def read_commit(folder: IndexFolder, generation: int) -> Commit:
    if generation < 0:
        states = map(_STATE_NAME.fullmatch, folder.list() if folder.path.is_dir() else ())
        # A writer may die before its first table of contents, but only damage takes a later one away.
        if (generation := max((int(it[1]) for it in states if it), default=0)) == 0:
            return Commit()
    state = ArrayFile(folder.file(_state_name(generation))).meta
    if state.pop("toc_checksum") != xxh3_64_intdigest(folder.file(toc_name(generation)).read_bytes()):
        raise DamagedIndexError(f"{toc_name(generation)} is damaged: it fails its checksum")
    return Commit(generation, tuple(folder.read_toc(generation)), **with_tuples(state))


def write_commit(folder: IndexFolder, commit: Commit) -> Commit:
    """Every file that it names must be synced already. Only the holder of the write lock may call this."""
    previous = folder.latest_generation()
    commit = replace(commit, generation=previous + 1)
    state = {name: getattr(commit, name) for name in _STATE_FIELDS}
    state_file = folder.file(_state_name(commit.generation))
    state_file.unlink(missing_ok=True)  # left by a writer that died
    toc = toc_bytes(commit.generation, commit.records)
    write_arrays(state_file, {}, state | {"toc_checksum": xxh3_64_intdigest(toc)})
    replace_synced(folder.file(toc_name(commit.generation)), toc)
    return commit


def sweep(folder: IndexFolder, commit: Commit) -> None:
    """Delete what the commit doesn't name. No file may be on its way into a commit."""
    for name in set(filter(_OWN_NAME.fullmatch, folder.list())) - commit.file_names():
        with contextlib.suppress(OSError):  # Windows keeps a file that a reader has open, until a later sweep
            folder.file(name).unlink()


def new_file(folder: Path, suffix: str) -> Path:
    return folder / f"{fresh_name()}.{suffix}"


@contextlib.contextmanager
def write_lock(folder: IndexFolder) -> Iterator[None]:
    """The system releases it if the process dies."""
    folder.path.mkdir(mode=0o700, exist_ok=True)
    folder.file(_LOCK).touch(0o600)
    lock = folder.lock(_LOCK)
    if not lock.acquire(blocking=False):
        raise LibraryError(
            f"{folder.path.parent} is being indexed by another window or command. Try again when that ends."
        )
    try:
        yield
    finally:
        lock.release()


def _state_name(generation: int) -> str:
    return f"commit_{generation}.state"
