"""The facade that the window, the command line and Python programs all call."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ontolens.browsing import ConceptBrowser
from ontolens.damage import reads_index
from ontolens.errors import LibraryError
from ontolens.library_folder import LibraryFolder, new_library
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
from ontolens.settings import INDEX_FOLDER, Settings, read_settings, write_settings
from ontolens.source_changes import Ontologies, PathLike, Paths, absolute, with_sources
from ontolens.status import Status
from ontolens.store.check import find_damage
from ontolens.store.collection import Collection
from ontolens.store.commit import write_lock
from ontolens.store.snapshot import Snapshot
from ontolens.store.toc import IndexFolder
from ontolens.text.languages import language_for
from ontolens.work import UserWork

_DEFAULTS = SearchOptions()
_OPENING_CHARACTERS = 300


class Library:
    """A folder with an index and the user's work. Any thread may call, and sees the latest commit."""

    def __init__(self, path: PathLike) -> None:
        self.path = Path(*absolute(path))
        self._folder = LibraryFolder(self.path)
        self.work = UserWork(self.path, lambda: self.snapshot)
        self.concepts = ConceptBrowser(self._folder)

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
        blank = Settings(name or folder.name, language_for(language).code, embeddings=embeddings)
        with new_library(folder, _with_model(blank, model)):
            library = cls(folder)
            library.update(ontologies, documents, references, download=download, monitor=monitor)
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
        catch_up: bool = True,
        download: bool = True,
        monitor: Monitor = UNWATCHED,
    ) -> None:
        """Add and remove sources, then read what has changed. A damaged index is built again.

        `model` is the embedding model's hub name or folder. It ends with `catch_up`, unless told not to.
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
        if catch_up:
            self.catch_up(monitor, download=download)

    @reads_index
    def catch_up(self, monitor: Monitor = UNWATCHED, *, download: bool = True) -> None:
        """Bring embeddings and trained models up to date. The documents can be searched meanwhile.

        Without `download`, documents are embedded only if the model is already on this computer.
        """
        upkeep.catch_up(*self._folder.current(), self._folder.models, monitor, download=download)

    @reads_index
    def search(
        self, /, query: str, options: SearchOptions = _DEFAULTS, monitor: Monitor = UNWATCHED, **changes: Any
    ) -> SearchResult:
        """Keywords change fields of the options, as in `search("pumps", ranker="bm25", top=50)`."""
        started = time.perf_counter()
        result = search(
            query, self._request(query, replace(options, **changes) if changes else options, monitor)
        )
        return replace(result, elapsed_ms=(time.perf_counter() - started) * 1000)

    @reads_index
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

    @reads_index
    def similar(
        self, document_id: str, options: SearchOptions = _DEFAULTS, monitor: Monitor = UNWATCHED
    ) -> SearchResult:
        """The documents most like this one. The options' filters and paging apply, but not their ranker."""
        started = time.perf_counter()
        request = self._request("", options, monitor)
        result = similar(request, _row_of(document_id, request.snapshot.documents))
        return replace(result, elapsed_ms=(time.perf_counter() - started) * 1000)

    @reads_index
    def facets(
        self, query: str, options: SearchOptions = _DEFAULTS, monitor: Monitor = UNWATCHED
    ) -> dict[str, tuple[FacetValue, ...]]:
        return facets(self._request(query, options, monitor))

    @reads_index
    def complete(self, text: str) -> tuple[Completion, ...]:
        ontology = self.snapshot.ontology
        return tuple(complete(text, ontology)) if ontology else ()

    @reads_index
    def info(self, document_id: str) -> DocumentInfo | None:
        snapshot, settings = self._folder.current()
        documents, row = snapshot.documents, snapshot.documents.rows_by_id.get(document_id)
        return (
            None if row is None else DocumentInfo(**info_fields(documents, row, documents.row(row), settings))
        )

    @reads_index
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

    @reads_index
    def references(self, document_id: str) -> tuple[Reference, ...]:
        """The reference documents that are about this one."""
        snapshot, settings = self._folder.current()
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
        return self._folder.current()[0]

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

    @reads_index
    def is_prepared(self, ranker: str) -> bool:
        """Whether a search with this ranker has nothing to train, embed or download first."""
        ranker_named(ranker)
        return upkeep.is_prepared(ranker, *self._folder.current(), self._folder.models)

    @reads_index
    def prepare(self, ranker: str, monitor: Monitor = UNWATCHED, *, download: bool = True) -> None:
        """Build what the ranker's first search would. Without `download`, a missing model is an error."""
        ranker_named(ranker)
        upkeep.prepare(ranker, *self._folder.current(), self._folder.models, monitor, download=download)

    @reads_index
    def status(self) -> Status:
        return summarise(self._folder, self.work.moved_links())

    def check(self) -> list[str]:
        """Verify checksums and structure. Returns a sentence for each fault that indexing would mend."""
        read_settings(self.path)
        self.work.check()
        return find_damage(self.path / INDEX_FOLDER)

    def close(self) -> None:
        """Let go of the index's files. A later call opens them again."""
        self._folder.close()
        self.concepts.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _request(self, query: str, options: SearchOptions, monitor: Monitor) -> Request:
        snapshot, settings = self._folder.current()
        return Request(
            parse(query, snapshot, options, monitor),
            snapshot,
            options,
            settings,
            self._folder.models,
            monitor,
        )


def _with_model(settings: Settings, model: PathLike | None) -> Settings:
    return settings if model is None else replace(settings, model=chosen_model(model, LAYOUT))


def _row_of(document_id: str, collection: Collection) -> int:
    if document_id not in collection.rows_by_id:
        raise LibraryError(f"The library has no document {document_id}.")
    return collection.rows_by_id[document_id]
