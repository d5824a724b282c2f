"""The search on screen: its query, how the user has steered it, and its latest answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from ontolens.options import Filter, SearchOptions
from ontolens.progress import Monitor
from ontolens.results import DocumentInfo, SearchResult
from ontolens_desktop.preparation import Preparation
from ontolens_desktop.session import Session

T = TypeVar("T")
PAGE = 30


class Search(QObject):
    asked = Signal()
    """The query or the options changed."""
    answered = Signal()
    page_arrived = Signal(int, object)
    """An offset, and the hits from there."""
    facets_arrived = Signal(object)

    def __init__(self, session: Session, preparation: Preparation) -> None:
        super().__init__(session)
        self.query = ""
        self.options = SearchOptions(top=PAGE, fold_copies=True)
        self.like: DocumentInfo | None = None
        """While it is set, the documents most like it stand in for the query's hits."""
        self.result = SearchResult("", self.options.ranker)
        self.result_options = self.options
        """Those that `result` was made with."""
        self.result_like: DocumentInfo | None = None
        self.refusal = ""
        self.awaited_ranker = ""
        """The chosen ranker, while it has no model to search with."""
        self.names: dict[str | Filter, str] = {}
        """What to call the filters and the interpretations that the options name."""
        self._session, self.preparation = session, preparation
        self._library = session.library
        self._ranker = session.new_worker(self._refused)
        self._pager = session.new_worker()
        self._counter = session.new_worker()
        # Facets take longer than a page of hits, so they wait for a pause in the typing.
        self._pause = QTimer(self, interval=150, singleShot=True)
        self._pause.timeout.connect(self._count_facets)
        session.changed.connect(self.run)

    @property
    def busy(self) -> bool:
        return self._ranker.busy or self._pause.isActive() or self._counter.busy

    @property
    def answered_query(self) -> str:
        """The query that the hits on screen answer, if they answer one."""
        return "" if self.result_like else self.result.query.strip()

    def ask(self, query: str) -> None:
        """Choices about the last query lapse, but a sense holds for as long as its words are there."""
        if query != self.query:
            self.query, self.like = query, None
            typed = query.casefold()
            self.steer(
                only="",
                ruled_out=(),
                plain=False,
                senses=tuple(sense for sense in self.options.senses if sense[0].casefold() in typed),
                words=tuple(words for words in self.options.words if words.casefold() in typed),
            )

    def steer(self, **changes: Any) -> None:
        self.options = replace(self.options, **changes)
        self.asked.emit()
        self.run()

    def find_similar(self, document: DocumentInfo | None) -> None:
        """None goes back to the query."""
        self.like = document
        self.steer()

    def keep_only(self, key: str, name: str) -> None:
        self.names[key] = name
        self.steer(only=key)

    def rule_out(self, key: str, name: str) -> None:
        self.names[key] = name
        self.steer(only="", ruled_out=tuple(dict.fromkeys((*self.options.ruled_out, key))))

    def choose_sense(self, words: str, iri: str | None) -> None:
        """With no IRI, the words are read as plain words."""
        senses = tuple(sense for sense in self.options.senses if sense[0] != words)
        self.steer(
            senses=(*senses, (words, iri)) if iri else senses,
            words=self.options.words if iri else (*self.options.words, words),
            only="",
            ruled_out=(),
        )

    def toggle_filter(self, chosen: Filter, name: str) -> None:
        self.names[chosen] = name
        others = tuple(each for each in self.options.filters if each != chosen)
        self.steer(filters=others if chosen in self.options.filters else (*others, chosen))

    def remember(self) -> None:
        """Put the query in the history. Queries that were only passed through while typing stay out of it."""
        if query := self.query.strip():
            self._session.write_work(lambda: self._library.work.remember(query))

    def run(self) -> None:
        self._pause.stop()
        self._counter.cancel()
        self._ranker.submit(self._asking(self.like, self.query, self.options), self._take)

    def fetch(self, offset: int, count: int) -> None:
        options = replace(self.result_options, offset=offset, top=count)
        self._pager.submit(
            self._asking(self.result_like, self.result.query, options),
            lambda page: self.page_arrived.emit(offset, page.hits if page else ()),
        )

    def _asking(
        self, like: DocumentInfo | None, query: str, options: SearchOptions
    ) -> Callable[[Monitor], SearchResult | None]:
        if like:
            return partial(self._library.similar, like.id, options)
        return partial(self._if_prepared, self._library.search, query, options)

    def _if_prepared(
        self,
        call: Callable[[str, SearchOptions, Monitor], T],
        query: str,
        options: SearchOptions,
        monitor: Monitor,
    ) -> T | None:
        """Left to itself, the library would train or download a missing model in this process."""
        return call(query, options, monitor) if self._library.is_prepared(options.ranker) else None

    def _take(self, result: SearchResult | None) -> None:
        awaited = "" if result else self.options.ranker
        self.awaited_ranker = awaited
        if awaited:
            self.preparation.need(awaited)
        self._answer(result or SearchResult(self.query, awaited))

    def _answer(self, result: SearchResult, refusal: str = "") -> None:
        self._pager.cancel()
        self.result, self.result_options, self.refusal = result, self.options, refusal
        self.result_like = self.like
        self.answered.emit()
        if result.total and not self.like:
            self._pause.start()
        else:
            self.facets_arrived.emit({})

    def _refused(self, message: str) -> None:
        self._answer(SearchResult(self.query, self.options.ranker), message)

    def _count_facets(self) -> None:
        self._counter.submit(
            partial(self._if_prepared, self._library.facets, self.query, self.options),
            lambda facets: self.facets_arrived.emit(facets or {}),
        )
