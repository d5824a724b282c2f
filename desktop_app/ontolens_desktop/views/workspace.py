"""All that the window shows of one open library."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from ontolens import Library
from ontolens.status import Status
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.views.details import Details
from ontolens_desktop.views.search_page import SearchPage
from ontolens_desktop.views.sidebar import Sidebar
from ontolens_desktop.views.sources import Sources
from ontolens_desktop.views.starred_page import StarredPage
from ontolens_desktop.views.status_line import StatusLine
from ontolens_desktop.widgets import tab_order
from ontolens_desktop.widgets.banner import Problems
from ontolens_desktop.widgets.basics import column, menu_below, row


class Workspace(QWidget):
    def __init__(self, library: Library, status: Status) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._starred: tuple[str, ...] = ()
        self.session = session = Session(self, library, status)
        self.search = Search(session)
        self.sources = Sources(self, session)
        self.problems = Problems()
        self.page = SearchPage(session, self.search, self.sources)
        self.starred_page = StarredPage(session, self.search)
        self.sidebar = Sidebar(session, self.search, self.sources)
        self.status_line = StatusLine(session, self.search)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.page)
        self._pages.addWidget(self.starred_page)
        main = column(self.problems, margins=(18, 16, 18, 12), spacing=10)
        main.addWidget(self._pages, stretch=1)
        self.setLayout(column(row(self.sidebar, main, spacing=0), self.status_line, spacing=0))

        session.failed.connect(self.problems.report)
        session.work_changed.connect(self._read_work)
        session.changed.connect(self._read_work)  # a renamed file takes its star to a new id
        self.search.asked.connect(lambda: self._pages.setCurrentWidget(self.page))
        self.starred_page.left.connect(self.focus_search)
        self.sidebar.starred_wanted.connect(self.show_starred)
        self.sidebar.saved_wanted.connect(self.show_saved_searches)
        self._read_work()
        self.search.run()

    @property
    def details(self) -> Details:
        return self.page.details if self._pages.currentWidget() is self.page else self.starred_page.details

    def focus_search(self) -> None:
        self._pages.setCurrentWidget(self.page)
        self.page.box.setFocus()
        self.page.box.selectAll()

    def show_starred(self) -> None:
        self.starred_page.load(self._starred)
        self._pages.setCurrentWidget(self.starred_page)

    def show_saved_searches(self) -> None:
        box = self.page.box
        self._pages.setCurrentWidget(self.page)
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

    def _read_work(self) -> None:
        work = self.session.library.work

        def show(found: tuple[tuple[str, ...], int]) -> None:
            self._starred, searches = found
            self.page.results.mark_starred(self._starred)
            self.sidebar.show_saved(len(self._starred), searches)

        self.session.read_work(lambda: (tuple(work.starred()), len(work.saved_searches())), show)


def _dropped_paths(event: QDropEvent) -> list[Path]:
    return [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]


def _accept_as_copy(event: QDropEvent) -> None:
    """A file manager that is told of a move may delete the original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
