"""Following owl:imports to files on this machine. No IRI is ever requested."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os.path import isfile, realpath
from pathlib import Path
from urllib.parse import unquote

from ontolens.errors import OntologyError
from ontolens.ontology.loading.readers import read_file
from ontolens.ontology.loading.readers.catalog import read_catalog
from ontolens.ontology.loading.readers.source import opened
from ontolens.ontology.loading.triples import TripleTable

_SUFFIXES = {
    ".owl",
    ".rdf",
    ".rdfs",
    ".xml",
    ".ttl",
    ".n3",
    ".nt",
    ".nq",
    ".trig",
    ".jsonld",
    ".owx",
    ".ofn",
    ".obo",
}


def read_with_imports(paths: Sequence[Path], table: TripleTable) -> tuple[list[Path], list[str]]:
    """Returns the files that were read, and the imports that no file answers to."""
    files: dict[str, Path] = {}
    wanted: deque[tuple[Path, str]] = deque()
    folders: dict[Path, _Folder] = {}
    missing = set()

    def read(path: Path) -> None:
        if realpath(path) not in files:
            files[realpath(path)] = path
            known = len(table.imports)
            read_file(path, table)
            wanted.extend((path, iri) for iri in sorted(table.imports[known:]))

    for path in paths:
        read(path)
    while wanted:
        importer, iri = wanted.popleft()
        if _declares(table.ontology_iris, iri):
            continue
        if importer.parent not in folders:
            folders[importer.parent] = _Folder(importer.parent)
        found = next((path for path in folders[importer.parent].candidates(iri) if path != importer), None)
        if found:
            read(found)
        else:
            missing.add(iri)
    return list(files.values()), sorted(iri for iri in missing if not _declares(table.ontology_iris, iri))


def _declares(ontology_iris: set[str], iri: str) -> bool:
    return any(iri.rstrip("/#") + ending in ontology_iris for ending in ("", "/", "#"))


def _stem(name: str) -> str:
    """Without the suffixes that only tell the syntax; "" if it has none."""
    stem, dot, suffix = name.casefold().removesuffix(".gz").rpartition(".")
    return stem if dot + suffix in _SUFFIXES else ""


class _Folder:
    """The folder of a file that imports others."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._catalog = read_catalog(path / "catalog-v001.xml")
        self._files: list[Path] = []
        with suppress(OSError):
            self._files = sorted(file for file in path.iterdir() if _stem(file.name) and isfile(file))
        self._declared: dict[Path, set[str]] = {}

    def candidates(self, iri: str) -> Iterator[Path]:
        """Files that the IRI may mean, the surest first."""
        if iri in self._catalog and isfile(self._catalog[iri]):
            yield self._catalog[iri]
        parts = unquote(iri).replace("\\", "/").rstrip("/#").split("/")[1:] or [iri.rpartition(":")[2]]
        for start in range(len(parts)):
            inside = all(part not in ("", "..") and ":" not in part for part in parts[start:])
            if inside and _stem(parts[-1]) and isfile(path := self._path.joinpath(*parts[start:])):
                yield path
        yield from (file for file in self._files if self._is_ontology(file, iri, parts[-1]))
        yield from (
            file for file in self._files if _stem(file.name) == (_stem(parts[-1]) or parts[-1].casefold())
        )

    def _is_ontology(self, file: Path, iri: str, last_part: str) -> bool:
        if file not in self._declared:
            table = TripleTable()
            with suppress(OntologyError):  # a broken neighbour is no fault of the file being loaded
                with opened(file) as source:
                    if last_part not in unquote(source.head):
                        return False
                read_file(file, table)
            self._declared[file] = table.ontology_iris
        return _declares(self._declared[file], iri)
