"""Lists the files of a source without opening them."""

import errno
import os
import stat
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ontolens.sources import reasons

LIBRARY_MARKER = "ontolens-library.json"

_LOOP = "is a link loop: it leads back to itself or to a folder that holds it"
_LITTER_PREFIXES = (".", "~$")
_LITTER = frozenset(
    ["thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "__macosx", "$recycle.bin", "lost+found", "@eadir"]
)


class FileStamp(NamedTuple):
    path: str
    """Absolute. Bytes of a name that are not valid text appear as lone surrogates, as in `os.fsdecode`."""
    size: int
    modified_ns: int


@dataclass(slots=True)
class Scan:
    files: list[FileStamp] = field(default_factory=list)
    """Sorted by path."""
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """Paths that can't be read, each with its reason. Includes the unlisted folders."""
    unlisted: list[str] = field(default_factory=list)
    """Folders that exist but whose contents are unknown."""
    offline: bool = False
    """The root is missing, or has no entries at all, like an empty mount point."""


def is_litter(name: str) -> bool:
    """Whether a name is that of a hidden file, an Office lock file or something the system left."""
    return name.startswith(_LITTER_PREFIXES) or name.lower() in _LITTER


def scan(root: Path) -> Scan:
    """Every file under a folder, or the one file given. A file that links also lead to is listed once."""
    walk = _Walk()
    walk.start(os.path.abspath(root))
    walk.found.files.sort()
    walk.found.skipped.sort()
    walk.found.unlisted.sort()
    return walk.found


class _Walk:
    def __init__(self) -> None:
        self.found = Scan()
        self._links: list[str] = []
        self._real_folders: set[str] = set()

    def start(self, root: str) -> None:
        try:
            status = os.stat(root)
        except PermissionError as error:
            self._cannot_list(root, error)
            return
        except OSError:
            self.found.offline = True
            return
        if stat.S_ISDIR(status.st_mode):
            self._descend(root, os.path.realpath(root), is_root=True)
            self._follow_links()
        else:
            self._add_file(root, status)

    def _descend(self, top: str, real_top: str, *, is_root: bool = False) -> None:
        folders = [(top, real_top)]
        while folders:
            folder, real = folders.pop()
            if real in self._real_folders:
                continue
            self._real_folders.add(real)
            try:
                with os.scandir(folder) as listing:
                    entries = {entry.name: entry for entry in listing}
            except OSError as error:
                self._cannot_list(folder, error)
                continue
            if is_root and folder == top and not entries:
                self.found.offline = True
            if LIBRARY_MARKER not in entries:
                folders += [(entry.path, os.path.join(real, entry.name)) for entry in self._sift(entries)]

    def _sift(self, entries: dict[str, os.DirEntry[str]]) -> list[os.DirEntry[str]]:
        """Notes a folder's files and links, and returns its subfolders."""
        subfolders = []
        for name, entry in entries.items():
            if is_litter(name):
                continue
            try:
                status = entry.stat(follow_symlinks=False)
            except FileNotFoundError:
                continue
            except OSError as error:
                if entry.is_dir(follow_symlinks=False):
                    self._cannot_list(entry.path, error)
                else:
                    self.found.skipped.append((entry.path, reasons.inaccessible(error)))
                continue
            is_link = stat.S_ISLNK(status.st_mode)
            if sys.platform == "win32":
                if status.st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN:
                    continue
                is_link = is_link or status.st_reparse_tag == stat.IO_REPARSE_TAG_MOUNT_POINT
            if is_link:
                self._links.append(entry.path)
            elif stat.S_ISDIR(status.st_mode):
                subfolders.append(entry)
            else:
                self._add_file(entry.path, status)
        return subfolders

    def _follow_links(self) -> None:
        # Links come last, and links to files last of all, so that a file keeps its most direct path.
        linked_files: dict[str, tuple[str, os.stat_result]] = {}
        while self._links:
            links, self._links = sorted(self._links), []
            for link in links:
                try:
                    status = os.stat(link)
                except OSError as error:
                    self.found.skipped.append((link, _link_fault(error)))
                    continue
                target = os.path.realpath(link)
                if not stat.S_ISDIR(status.st_mode):
                    linked_files.setdefault(target, (link, status))
                elif Path(link).parent.resolve().is_relative_to(target):
                    self.found.skipped.append((link, _LOOP))
                else:
                    self._descend(link, target)
        for target, (link, status) in linked_files.items():
            folder, name = os.path.split(target)
            if folder not in self._real_folders or is_litter(name):
                self._add_file(link, status)

    def _add_file(self, path: str, status: os.stat_result) -> None:
        if stat.S_ISREG(status.st_mode):
            self.found.files.append(FileStamp(path, status.st_size, status.st_mtime_ns))
        else:
            self.found.skipped.append((path, reasons.NOT_A_FILE))

    def _cannot_list(self, folder: str, error: OSError) -> None:
        self.found.unlisted.append(folder)
        self.found.skipped.append((folder, reasons.inaccessible(error)))


def _link_fault(error: OSError) -> str:
    if error.errno == errno.ELOOP:
        return _LOOP
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        return "is a broken link"
    return reasons.inaccessible(error)
