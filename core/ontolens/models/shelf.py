"""The folder of one kind of model. Its files are immutable, and appear whole or not at all."""

import contextlib
import os
import re
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from ontolens.arrays.file import ArrayFile, Arrays, write_arrays
from ontolens.durable import fresh_name, sync_folder
from ontolens.errors import DamagedIndexError, LibraryError
from ontolens.progress import Monitor
from ontolens.settings import INDEX_FOLDER
from ontolens.store.snapshot import Snapshot, open_snapshot
from ontolens.store.toc import IndexFolder

Loaded = TypeVar("Loaded")

_LOCK = ".lock"
_OWN_FILE = re.compile(r"[0-9a-f.-]{16,}\.(?:vectors|model|draft)")  # the folder may be a link to any other
_POLL_SECONDS = 0.1


class Shelf:
    def __init__(self, models: Path, kind: str) -> None:
        self.path = models / kind

    def names(self) -> list[str]:
        return [name for name in self._own_files() if not name.endswith(".draft")]

    def open(self, name: str) -> ArrayFile | None:
        """None if it is damaged or gone, so that what it held is built again."""
        try:
            file = ArrayFile(self.path / name)
            file.verify()
        except (DamagedIndexError, OSError):
            return None
        return file

    def cached(self, snapshot: Snapshot, key: object, load: Callable[[], Loaded]) -> Loaded:
        """What `load` reads from the shelf, read again whenever files have come or gone."""
        cache = snapshot.documents.derived(_new_cache)
        names, entry = self.names(), cache.get(self.path)
        while entry is None or entry[:2] != (key, names):
            entry = cache[self.path] = (key, names, load())
            names = self.names()  # a writer may have replaced files meanwhile
        loaded: Loaded = entry[2]
        return loaded

    def latest_snapshot(self) -> Snapshot:
        """A writer works from this. With an older one, it would drop the vectors of newer documents."""
        return open_snapshot(self.path.parents[1] / INDEX_FOLDER)

    @contextlib.contextmanager
    def locked(self, monitor: Monitor) -> Iterator[None]:
        """Waits for any other writer. The system releases the lock if the process dies."""
        try:
            for folder in (self.path.parent, self.path):
                folder.mkdir(0o700, exist_ok=True)
            (self.path / _LOCK).touch(0o600)
            lock = IndexFolder(self.path).lock(_LOCK)
            while not lock.acquire(blocking=False):
                monitor.report("Waiting for a model that is being built")
                time.sleep(_POLL_SECONDS)
            try:
                yield
            finally:
                lock.release()
        except OSError as error:
            raise LibraryError(f"{self.path} can't be written to: {error.strerror or error}.") from error

    def write(self, name: str, arrays: Arrays, meta: Mapping[str, Any]) -> None:
        draft = self.path / f"{fresh_name()}.draft"
        write_arrays(draft, arrays, meta)
        draft.replace(self.path / name)
        sync_folder(self.path)

    def keep_only(self, names: Collection[str]) -> None:
        for name in set(self._own_files()) - set(names):
            with contextlib.suppress(OSError):  # Windows keeps a file that a reader has open, until next time
                (self.path / name).unlink()

    def _own_files(self) -> list[str]:
        try:
            return sorted(filter(_OWN_FILE.fullmatch, os.listdir(self.path)))
        except OSError:
            return []


def _new_cache(_: object) -> dict[Path, tuple[object, list[str], Any]]:
    return {}
