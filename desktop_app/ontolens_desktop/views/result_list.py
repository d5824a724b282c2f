"""The list of hits. It is a table of one column because a table never measures rows that are out of view."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from ontolens.results import Hit
from ontolens_desktop.models.hits import HitModel
from ontolens_desktop.search import PAGE, Search
from ontolens_desktop.views.hit_delegate import HEADING_HEIGHT, ROW_HEIGHT, HitDelegate


class RowList(QTableView):
    """One column of painted rows, all of one height unless told otherwise."""

    entered_by_key = Signal()
    """Unlike `activated`, this never follows a single click, whatever the desktop's habit."""

    def __init__(self, name: str, row_height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setProperty("look", "bare")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(24)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(row_height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentIndex().isValid():
            self.entered_by_key.emit()
        elif event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):  # a table would move along the row
            last = self.model().rowCount() - 1
            self.setCurrentIndex(self.model().index(0 if event.key() == Qt.Key.Key_Home else last, 0))
        else:
            super().keyPressEvent(event)


class ResultList(RowList):
    chosen = Signal(object)
    """The selected hit."""

    def __init__(self, search: Search) -> None:
        super().__init__("Results", ROW_HEIGHT)
        self._search = search
        self._options = search.result_options
        self._requested = range(0)
        self.hits = HitModel(self)
        self.setModel(self.hits)
        self.setItemDelegate(HitDelegate(self, self.hits))
        search.answered.connect(self._show_answer)
        search.page_arrived.connect(self._add_page)
        self.selectionModel().currentChanged.connect(self._announce)
        self.verticalScrollBar().valueChanged.connect(self._fetch_what_shows)

    def current_hit(self) -> Hit | None:
        return self.hits.hit(self.currentIndex().row())

    def mark_starred(self, ids: Iterable[str]) -> None:
        self.hits.starred = frozenset(ids)
        self.viewport().update()

    def mark_judged(self, grades: Mapping[str, int]) -> None:
        self.hits.grades = grades
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fetch_what_shows()

    def _show_answer(self) -> None:
        result, options = self._search.result, self._search.result_options
        # When only the library has changed, the reader keeps their place.
        same_search = (result.query, options) == (self.hits.result.query, self._options)
        row, scrolled = (
            (self.currentIndex().row(), self.verticalScrollBar().value()) if same_search else (0, 0)
        )
        if same_search and (selected := self.current_hit()):
            row = next((n for n, hit in enumerate(result.hits) if hit.id == selected.id), row)
        self._options, self._requested = options, range(0)
        self.hits.show_result(result)
        self._make_room_for_headings(range(len(result.hits)))
        if result.total:
            self.setCurrentIndex(self.hits.index(min(max(row, 0), result.total - 1)))
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)
        self._fetch_what_shows()

    def _add_page(self, offset: int, hits: Sequence[Hit]) -> None:
        rows = self.hits.add_page(offset, hits)
        self._make_room_for_headings(range(rows.start, min(rows.stop + 1, self.hits.rowCount())))
        if self.currentIndex().row() in rows:
            self._announce()

    def _make_room_for_headings(self, rows: range) -> None:
        for row in rows:
            self.setRowHeight(row, ROW_HEIGHT + (HEADING_HEIGHT if self.hits.heading(row) else 0))

    def _announce(self) -> None:
        if hit := self.current_hit():
            self.chosen.emit(hit)

    def _fetch_what_shows(self) -> None:
        first = max(self.rowAt(0), 0)
        near = range(max(first - 5, 0), min(first + self.height() // ROW_HEIGHT + 10, self.hits.rowCount()))
        missing = [row for row in near if self.hits.hit(row) is None]
        if any(row not in self._requested for row in missing):
            self._requested = range(missing[0] // PAGE * PAGE, (missing[-1] // PAGE + 1) * PAGE)
            self._search.fetch(self._requested.start, len(self._requested))
