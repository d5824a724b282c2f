"""All that the window shows of one open library."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ontolens import Library
from ontolens.browsing import ConceptDetails
from ontolens.status import Status
from ontolens_desktop.judging import Judging
from ontolens_desktop.preferences import Preferences
from ontolens_desktop.preparation import Preparation
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.views.compare_page import ComparePage
from ontolens_desktop.views.concepts_page import ConceptsPage
from ontolens_desktop.views.corrections import Corrections
from ontolens_desktop.views.details import Details
from ontolens_desktop.views.embeddings import Embeddings
from ontolens_desktop.views.evaluate_page import EvaluatePage
from ontolens_desktop.views.exports import Exports
from ontolens_desktop.views.search_page import SearchPage
from ontolens_desktop.views.sidebar import Sidebar
from ontolens_desktop.views.sources import Sources
from ontolens_desktop.views.starred_page import StarredPage
from ontolens_desktop.views.status_line import StatusLine
from ontolens_desktop.views.tour import Tour
from ontolens_desktop.widgets import tab_order
from ontolens_desktop.widgets.banner import Messages
from ontolens_desktop.widgets.basics import button, column, menu_below, row, tab_bar

TABS = ("Search", "Compare rankers", "Evaluate", "Concepts")
SEARCH, COMPARE, EVALUATE, CONCEPTS = range(len(TABS))


class Workspace(QWidget):
    def __init__(self, library: Library, status: Status, preferences: Preferences) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._starred: tuple[str, ...] = ()
        self.session = session = Session(self, library, status, preferences)
        preparation = Preparation(session)
        self.search = search = Search(session, preparation)
        self.judging = judging = Judging(session, search)
        self.sources = Sources(self, session)
        self.corrections = Corrections(self, session)
        self.embeddings = Embeddings(self, session, preparation)
        self.exports = Exports(self, session, search)
        self.problems, self.news = Messages("problem", most=3), Messages("notice", most=1)
        details = partial(Details, session, search, judging, self.corrections)
        self.page = SearchPage(session, search, self.sources, details())
        self.compare_page = ComparePage(session, preparation)
        self.evaluate_page = EvaluatePage(session, judging)
        self.concepts_page = ConceptsPage(session, self.sources)
        self.starred_page = StarredPage(session, details())
        self.sidebar = Sidebar(session, search, self.sources)
        self.status_line = StatusLine(session, search)
        self.tabs = tab_bar("Views of the library", *TABS)
        self.tabs.setProperty("look", "main")
        self._pages = QStackedWidget()
        for page in (self.page, self.compare_page, self.evaluate_page, self.concepts_page, self.starred_page):
            self._pages.addWidget(page)
        self.export = button("Export…", lambda: menu_below(self.export, self.exports.fill_menu), "link")
        top = row(self.tabs, None, self.export)
        main = column(
            top, self.problems, self.news, self.embeddings.offer, margins=(18, 6, 18, 10), spacing=7
        )
        main.addWidget(self._pages, stretch=1)
        self.setLayout(column(row(self.sidebar, main, spacing=0), self.status_line, spacing=0))
        self.tour = Tour(self)
        self.sidebar.foot.insertWidget(0, self.tour)

        session.failed.connect(self.problems.report)
        session.told.connect(self.news.report)
        session.work_changed.connect(self._read_work)
        session.changed.connect(self._read_work)  # a renamed file takes its star to a new id
        search.asked.connect(lambda: self.compare_page.box.hasFocus() or self.search_page())
        judging.changed.connect(lambda: self.page.results.mark_judged(judging.grades))
        self._pages.currentChanged.connect(self._show_what_belongs)
        self.tabs.currentChanged.connect(self.show_tab)
        self.tabs.tabBarClicked.connect(self.show_tab)  # the starred documents have no tab of their own
        self.compare_page.box.textEdited.connect(self.page.box.setText)
        self.page.tour_wanted.connect(self.tour.start)
        self.concepts_page.search_wanted.connect(self._search_for)
        self.starred_page.left.connect(self.focus_search)
        self.sidebar.starred_wanted.connect(self.show_starred)
        self.sidebar.saved_wanted.connect(self.show_saved_searches)
        self.sidebar.corrections_wanted.connect(self.corrections.show)
        self.sidebar.concepts_wanted.connect(partial(self.show_tab, CONCEPTS))
        self._read_work()
        search.run()

    @property
    def details(self) -> Details:
        is_starred = self._pages.currentWidget() is self.starred_page
        return self.starred_page.details if is_starred else self.search_page().details

    def show_tab(self, number: int) -> None:
        """The query goes along, between searching and comparing."""
        if number in (self._pages.currentIndex(), -1):
            return
        if number == COMPARE:
            self.compare_page.box.setText(self.page.box.text())
        self._pages.setCurrentIndex(number)
        self.tabs.setCurrentIndex(number)

    def show_page(self, page: QWidget) -> None:
        self.show_tab(self._pages.indexOf(page))

    def search_page(self) -> SearchPage:
        """Brought to the front."""
        self.show_tab(SEARCH)
        return self.page

    def focus_search(self) -> None:
        box = next(
            (page.box for page in (self.compare_page, self.concepts_page) if page.box.isVisible()), None
        )
        box = box or self.search_page().box
        box.setFocus()
        box.selectAll()

    def show_starred(self) -> None:
        self.show_tab(SEARCH)
        self.starred_page.load(self._starred)
        self._pages.setCurrentWidget(self.starred_page)

    def show_saved_searches(self) -> None:
        box = self.search_page().box
        menu_below(
            self.sidebar.saved, partial(box.list_queries, box.saved, "Save a search with the bookmark")
        )

    def focusNextPrevChild(self, next: bool) -> bool:
        tab_order.follow_layout(self)
        return super().focusNextPrevChild(next)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _dropped_paths(event):
            _accept_as_copy(event)

    def dropEvent(self, event: QDropEvent) -> None:
        self.sources.add(
            _dropped_paths(event), self.sidebar.kind_at(self.mapToGlobal(event.position().toPoint()))
        )
        _accept_as_copy(event)

    def _show_what_belongs(self, number: int) -> None:
        for about_the_search in (self.sidebar.narrowing, self.status_line.answer):
            about_the_search.setVisible(number == SEARCH)

    def _search_for(self, details: ConceptDetails) -> None:
        options = details.options
        self.search.names |= dict.fromkeys(options.filters, details.entry.concept.label)
        self.search_page().box.ask(details.query)
        self.search.steer(plain=options.plain, senses=options.senses, filters=options.filters, words=())

    def _read_work(self) -> None:
        work = self.session.library.work

        def read() -> tuple[tuple[str, ...], int, int]:
            corrections = len(work.rejected_concepts()) + len(work.added_names()) + len(work.moved_links())
            return tuple(work.starred()), len(work.saved_searches()), corrections

        def show(found: tuple[tuple[str, ...], int, int]) -> None:
            self._starred, searches, corrections = found
            self.page.results.mark_starred(self._starred)
            self.sidebar.show_saved(len(self._starred), searches, corrections)

        self.session.read_work(read, show)


def _dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def _accept_as_copy(event: QDropEvent) -> None:
    """A file manager that is told of a move may delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
