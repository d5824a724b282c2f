"""A library's folder: how it is made, and how its latest commit is kept open."""

import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontolens.errors import LibraryError, OntologyError, SourceError
from ontolens.settings import (
    GRAPHS_FOLDER,
    INDEX_FOLDER,
    MODELS_FOLDER,
    SETTINGS_FILE,
    Settings,
    read_settings,
    write_settings,
)
from ontolens.sources.scan import is_litter
from ontolens.store.snapshot import Snapshot, open_snapshot


class LibraryFolder:
    """Any thread may call."""

    def __init__(self, path: Path) -> None:
        read_settings(path)  # refuses a folder that is no library
        self.path, self.models = path, path / MODELS_FOLDER
        self._opening = threading.Lock()
        self._opened: tuple[object, Snapshot, Settings] | None = None

    def current(self) -> tuple[Snapshot, Settings]:
        with self._opening:
            try:
                version = self._version()
                if (opened := self._opened) is None or opened[0] != version:
                    settings = read_settings(self.path)
                    opened = self._opened = (version, open_snapshot(self.path / INDEX_FOLDER), settings)
            except OSError as error:
                raise LibraryError(f"{self.path} can't be read: {error.strerror}.") from error
            return opened[1:]

    def close(self) -> None:
        self._opened = None

    def _version(self) -> object:
        """Differs after every commit and every change of settings."""
        settings = os.stat(f"{self.path}{os.sep}{SETTINGS_FILE}")
        try:
            with os.scandir(f"{self.path}{os.sep}{INDEX_FOLDER}") as entries:
                commits = [(it.name, it.stat().st_mtime_ns) for it in entries if it.name.endswith(".toc")]
        except FileNotFoundError:
            commits = []
        return settings.st_ino, settings.st_mtime_ns, commits


@contextmanager
def new_library(folder: Path, blank: Settings) -> Iterator[None]:
    """Makes a library with no sources, and takes it away again if its first ones are refused."""
    existed = folder.exists()
    _start(folder, blank)
    try:
        yield
    except (OntologyError, SourceError):
        if read_settings(folder) == blank:
            for made in (folder / INDEX_FOLDER, folder / GRAPHS_FOLDER) if existed else (folder,):
                shutil.rmtree(made, ignore_errors=True)
            (folder / SETTINGS_FILE).unlink(missing_ok=True)
        raise


def _start(folder: Path, settings: Settings) -> None:
    if (folder / SETTINGS_FILE).exists():
        raise LibraryError(f"{folder} is a library already. Open it, or choose another folder.")
    try:
        if folder.exists() and not all(map(is_litter, os.listdir(folder))):
            raise LibraryError(f"{folder} is not empty. A library needs a folder of its own.")
        folder.mkdir(0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        write_settings(folder, settings)
    except OSError as error:
        raise LibraryError(f"{folder} can't be created: {error.strerror}.") from error
