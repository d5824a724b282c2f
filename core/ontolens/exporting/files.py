"""Where an export may go, and how it gets there whole."""

import os
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ontolens.damage import naming_damage
from ontolens.durable import replacing
from ontolens.errors import OntolensError
from ontolens.library import Library
from ontolens.settings import SETTINGS_FILE
from ontolens.source_changes import PathLike


class ExportError(OntolensError):
    """A file can't be written, or must not be."""


def format_of(path: PathLike, suffixes: Collection[str]) -> str:
    suffix = Path(path).suffix.lower()
    if suffix not in suffixes:
        raise ExportError(f"{path} must end in {' or '.join(suffixes)}.")
    return suffix


def destination(library: Library, path: PathLike, inputs: Iterable[PathLike] = ()) -> Path:
    """The real path to write to. It is in no library, and is none of the sources or the `inputs`."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    if any(os.path.exists(folder / SETTINGS_FILE) for folder in target.parents):
        raise ExportError(f"{path} is inside a library's own folder. Choose another place.")
    if not os.path.isdir(target.parent):
        raise ExportError(f"{path} can't be written: the folder {target.parent} does not exist.")
    if os.path.exists(target):
        if not target.is_file():
            raise ExportError(f"{path} is not an ordinary file. Choose another name.")
        enclosing = {_identity(it) for it in (target, *target.parents)} - {None}
        with naming_damage(library.path):
            sources = {*_sources(library), *inputs}
        if not enclosing.isdisjoint(map(_identity, sources)):
            raise ExportError(f"{path} is a source file, and is never overwritten. Choose another name.")
    return target


@contextmanager
def writing(target: Path) -> Iterator[BinaryIO]:
    try:
        with replacing(target) as file:
            yield file
    except OSError as error:
        raise ExportError(f"{target} can't be written: {error.strerror}.") from error


def write(target: Path, data: bytes) -> None:
    with writing(target) as file:
        file.write(data)


def _sources(library: Library) -> Iterable[PathLike]:
    """Indexed files are listed beside their folders, since a link may lead out of the folder."""
    snapshot, settings = library.snapshot, library.settings
    yield from (library.path / it for it in (*settings.ontologies, *settings.documents, *settings.references))
    yield from snapshot.ontology.report.files if snapshot.ontology else ()
    for collection in snapshot.collections.values():
        yield from collection.count_by("path", collection.present.nonzero()[0])


def _identity(path: PathLike) -> tuple[int, int] | None:
    try:
        found = os.stat(path)
    except OSError:
        return None
    return found.st_dev, found.st_ino
