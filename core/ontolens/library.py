"""The facade that the window, the command line and Python programs all call."""

import os
import shutil
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from ontolens.browsing import ConceptBrowser
from ontolens.errors import (
    CancelledError,
    DamagedIndexError,
    LibraryError,
    OntolensError,
    OntologyError,
    SourceError,
)
from ontolens.models import upkeep
from ontolens.models.encoder import LAYOUT
from ontolens.models.hub import chosen_model
from ontolens.options import SearchOptions
from ontolens.progress import UNWATCHED, Monitor
from ontolens.query.parsing import parse
from ontolens.ranking.protocol import Request
from ontolens.ranking.registry import RANKERS, RankerInfo, ranker_named
from ontolens.results import Completion, DocumentInfo, FacetValue, Preview, Reference, SearchResult
from ontolens.searching.completion import complete
from ontolens.searching.documents import info_fields, opening
from ontolens.searching.facets import facets
from ontolens.searching.preview import preview
from ontolens.searching.search import arrange, score, search
from ontolens.searching.similar import similar
from ontolens.searching.summary import summarise
from ontolens.settings import (
    GRAPHS_FOLDER,
    INDEX_FOLDER,
    MODELS_FOLDER,
    SETTINGS_FILE,
    Settings,
    read_settings,
    write_settings,
)
from ontolens.source_changes import Ontologies, PathLike, Paths, absolute, with_sources
from ontolens.sources.scan import is_litter
from ontolens.status import Status
from ontolens.store.check import find_damage
from ontolens.store.collection import Collection
from ontolens.store.commit import write_lock
from ontolens.store.snapshot import Snapshot, open_snapshot
from ontolens.store.toc import IndexFolder
from ontolens.text.languages import language_for
from ontolens.work import UserWork

_DEFAULTS = SearchOptions()
_OPENING_CHARACTERS = 300

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


def _reads_index(
    method: Callable[Concatenate["Library", _Arguments], _Result],
) -> Callable[Concatenate["Library", _Arguments], _Result]:
    """Large files are not verified on opening, so damage in one may first show as any exception."""

    @wraps(method)
    def guarded(library: "Library", /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        try:
            return method(library, *args, **kwargs)
        except (OntolensError, CancelledError):
            raise
        except Exception as error:
            if faults := find_damage(library.path / INDEX_FOLDER):
                raise DamagedIndexError(faults[0]) from error
            raise

    return guarded


class Library:
    """A folder with an index and the user's work. Any thread may call, and sees the latest commit."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(*absolute(path))
        read_settings(self.path)
        self.work = UserWork(self.path, lambda: self._current()[0])
        self.concepts = ConceptBrowser(lambda: self.snapshot)
        self._opening = threading.Lock()
        self._opened: tuple[object, Snapshot, Settings] | None = None

    @classmethod
    def create(
        cls,
        path: PathLike,
        ontologies: Ontologies = (),
        documents: Paths = (),
        references: Paths = (),
        *,
        name: str = "",
        language: str = "en",
        embeddings: bool = True,
        model: PathLike | None = None,
        download: bool = True,
        monitor: Monitor = UNWATCHED,
    ) -> Self:
        """In a new or empty folder. If a source is refused, nothing is left behind."""
        folder = Path(*absolute(path))
        existed = folder.exists()
        blank = Settings(name or folder.name, language_for(language).code, embeddings=embeddings)
        blank = _with_model(blank, model)
        _start(folder, blank)
        library = cls(folder)
        try:
            library.update(ontologies, documents, references, download=download, monitor=monitor)
        except (OntologyError, SourceError):
            if read_settings(folder) == blank:
                _undo_start(folder, existed)
            raise
        return library

    def update(
        self,
        ontologies: Ontologies = (),
        documents: Paths = (),
        references: Paths = (),
        *,
        remove: Paths = (),
        language: str | None = None,
        embeddings: bool | None = None,
        model: PathLike | None = None,
        download: bool = True,
        monitor: Monitor = UNWATCHED,
    ) -> None:
        """Add and remove sources, then read what has changed. A damaged index is built again.

        The documents can be searched while the models catch up. `model` is the embedding model's hub name
        or folder. Without `download`, documents are embedded only if it is already on this computer.
        """
        from ontolens.indexing.run import update_index  # a search has no need of the readers

        def change(settings: Settings) -> Settings:
            settings = replace(
                _with_model(settings, model),
                language=language_for(language or settings.language).code,
                embeddings=settings.embeddings if embeddings is None else embeddings,
            )
            return with_sources(settings, self.path, ontologies, documents, references, remove)

        self.close()
        update_index(self.path, change, monitor)
        upkeep.catch_up(*self._current(), self.path / MODELS_FOLDER, monitor, download=download)

    @_reads_index
    def search(
        self, /, query: str, options: SearchOptions = _DEFAULTS, monitor: Monitor = UNWATCHED, **changes: Any
    ) -> SearchResult:
        """Keywords change fields of the options, as in `search("pumps", ranker="bm25", top=50)`."""
        started = time.perf_counter()
        result = search(
            query, self._request(query, replace(options, **changes) if changes else options, monitor)
        )
        return replace(result, elapsed_ms=(time.perf_counter() - started) * 1000)

    @_reads_index
    def rank(
        self, query: str, options: SearchOptions = _DEFAULTS, monitor: Monitor = UNWATCHED
    ) -> list[tuple[str, float]]:
        """The ids and relevance of the hits that `search` would give, without snippets or explanations."""
        request = self._request(query, options, monitor)
        outcome = score(request)
        rows = arrange(request, outcome).rows[options.offset : options.offset + options.top]
        ids = request.snapshot.documents.ids
        return [
            (ids[row], relevance)
            for row, relevance in zip(rows.tolist(), outcome.scores[rows].tolist(), strict=True)
        ]

    @_reads_index
    def similar(
        self, document_id: str, options: SearchOptions = _DEFAULTS, monitor: Monitor = UNWATCHED
    ) -> SearchResult:
        """The documents most like this one. The options' filters and paging apply, but not their ranker."""
        started = time.perf_counter()
        request = self._request("", options, monitor)
        result = similar(request, _row_of(document_id, request.snapshot.documents))
        return replace(result, elapsed_ms=(time.perf_counter() - started) * 1000)

    @_reads_index
    def facets(
        self, query: str, options: SearchOptions = _DEFAULTS, monitor: Monitor = UNWATCHED
    ) -> dict[str, tuple[FacetValue, ...]]:
        return facets(self._request(query, options, monitor))

    @_reads_index
    def complete(self, text: str) -> tuple[Completion, ...]:
        ontology = self._current()[0].ontology
        return tuple(complete(text, ontology)) if ontology else ()

    @_reads_index
    def info(self, document_id: str) -> DocumentInfo | None:
        snapshot, settings = self._current()
        documents, row = snapshot.documents, snapshot.documents.rows_by_id.get(document_id)
        return (
            None if row is None else DocumentInfo(**info_fields(documents, row, documents.row(row), settings))
        )

    @_reads_index
    def preview(
        self,
        document_id: str,
        query: str = "",
        options: SearchOptions = _DEFAULTS,
        monitor: Monitor = UNWATCHED,
        *,
        is_reference: bool = False,
    ) -> Preview:
        request = self._request(query, options, monitor)
        collection = request.snapshot.references if is_reference else request.snapshot.documents
        return preview(request, collection, _row_of(document_id, collection))

    @_reads_index
    def references(self, document_id: str) -> tuple[Reference, ...]:
        """The reference documents that are about this one."""
        snapshot, settings = self._current()
        source = snapshot.references
        return tuple(
            Reference(
                **info_fields(source, row, source.row(row), settings),
                opening=opening(source, row, _OPENING_CHARACTERS),
            )
            for row in snapshot.links.rows(_row_of(document_id, snapshot.documents)).tolist()
        )

    @property
    def snapshot(self) -> Snapshot:
        """The latest commit, for work that reads a whole library."""
        return self._current()[0]

    @property
    def settings(self) -> Settings:
        return read_settings(self.path)

    def set_delta(self, delta: float) -> None:
        """Keep a δ for every search that gives none."""
        SearchOptions(delta=delta)  # refuses one that is out of range
        try:
            with write_lock(IndexFolder(self.path / INDEX_FOLDER)):  # the indexer writes settings too
                write_settings(self.path, replace(self.settings, delta=float(delta)))
        except OSError as error:
            raise LibraryError(f"{self.path} can't be written to: {error.strerror}.") from error

    def rankers(self) -> tuple[RankerInfo, ...]:
        return RANKERS

    @_reads_index
    def is_prepared(self, ranker: str) -> bool:
        """Whether a search with this ranker has nothing to train, embed or download first."""
        ranker_named(ranker)
        return upkeep.is_prepared(ranker, *self._current(), self.path / MODELS_FOLDER)

    @_reads_index
    def prepare(self, ranker: str, monitor: Monitor = UNWATCHED, *, download: bool = True) -> None:
        """Build what the ranker's first search would. Without `download`, a missing model is an error."""
        ranker_named(ranker)
        upkeep.prepare(ranker, *self._current(), self.path / MODELS_FOLDER, monitor, download=download)

    @_reads_index
    def status(self) -> Status:
        snapshot, settings = self._current()
        behind = [] if snapshot.links_are_current(self.work.moved_links()) else ["reference links"]
        behind += upkeep.models_behind(snapshot, settings, self.path / MODELS_FOLDER)
        return replace(
            summarise(self.path, snapshot, settings, behind), missing_model=upkeep.missing_model(settings)
        )

    def check(self) -> list[str]:
        """Verify checksums and structure. Returns a sentence for each fault that indexing would mend."""
        read_settings(self.path)
        self.work.check()
        return find_damage(self.path / INDEX_FOLDER)

    def close(self) -> None:
        """Let go of the index's files. A later call opens them again."""
        self._opened = None
        self.concepts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, query: str, options: SearchOptions, monitor: Monitor) -> Request:
        snapshot, settings = self._current()
        return Request(
            parse(query, snapshot, options, monitor),
            snapshot,
            options,
            settings,
            self.path / MODELS_FOLDER,
            monitor,
        )

    def _current(self) -> tuple[Snapshot, Settings]:
        with self._opening:
            try:
                version = _version(self.path)
                if (opened := self._opened) is None or opened[0] != version:
                    settings = read_settings(self.path)
                    opened = self._opened = (version, open_snapshot(self.path / INDEX_FOLDER), settings)
            except OSError as error:
                raise LibraryError(f"{self.path} can't be read: {error.strerror}.") from error
            return opened[1:]


def _version(library: Path) -> object:
    """Differs after every commit and every change of settings."""
    settings = os.stat(f"{library}{os.sep}{SETTINGS_FILE}")
    try:
        with os.scandir(f"{library}{os.sep}{INDEX_FOLDER}") as entries:
            commits = [(it.name, it.stat().st_mtime_ns) for it in entries if it.name.endswith(".toc")]
    except FileNotFoundError:
        commits = []
    return settings.st_ino, settings.st_mtime_ns, commits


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


def _undo_start(folder: Path, existed: bool) -> None:
    for made in (folder / INDEX_FOLDER, folder / GRAPHS_FOLDER) if existed else (folder,):
        shutil.rmtree(made, ignore_errors=True)
    (folder / SETTINGS_FILE).unlink(missing_ok=True)


def _with_model(settings: Settings, model: PathLike | None) -> Settings:
    return settings if model is None else replace(settings, model=chosen_model(model, LAYOUT))


def _row_of(document_id: str, collection: Collection) -> int:
    if document_id not in collection.rows_by_id:
        raise LibraryError(f"The library has no document {document_id}.")
    return collection.rows_by_id[document_id]
