"""Two or three rankers side by side, with lines that join the same document."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QLineEdit,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from ontolens import Monitor, SearchOptions
from ontolens.results import Hit, SearchResult
from ontolens_desktop import theme, wording
from ontolens_desktop.models.hits import HitModel, Index
from ontolens_desktop.preparation import Preparation
from ontolens_desktop.session import Session
from ontolens_desktop.views.hit_delegate import draw_selection
from ontolens_desktop.views.rankers import ranker_choice, unready
from ontolens_desktop.views.result_list import RowList
from ontolens_desktop.widgets.basics import LineLabel, button, column, empty_out, frame, label, row
from ontolens_desktop.widgets.text import RIGHT, draw_line

DEPTH = 30
_FIRST = 10
_ROW_HEIGHT = 44


class _Delegate(QStyledItemDelegate):
    def __init__(self, ranking: "Ranking") -> None:
        super().__init__(ranking)
        self._ranking = ranking

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        hit, colours, box = self._ranking.hits[index.row()], theme.colours(), QRectF(option.rect)
        painter.save()
        draw_selection(painter, box, option)
        line = QRectF(box.left() + 8, box.top() + 4, box.width() - 16, 20)
        draw_line(painter, line, str(hit.rank), theme.font(12), colours.muted)
        line.setLeft(line.left() + 24)
        draw_line(painter, line, hit.title, theme.font(13, strong=True), colours.text)
        line.translate(0, 17)
        if hit.id in self._ranking.alone:
            draw_line(painter, line, "only here", theme.font(11, strong=True), colours.warning, RIGHT)
            line.setRight(line.right() - 60)
        draw_line(painter, line, hit.snippet or hit.location, theme.font(11), colours.muted)
        painter.restore()


class Ranking(QFrame):
    """One ranker's leading results."""

    answered = Signal()

    def __init__(self, session: Session, preparation: Preparation, name: str, ranker: str) -> None:
        super().__init__()
        self.setProperty("look", "panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.hits: Sequence[Hit] = ()
        self.alone: set[str] = set()
        """The hits that no other ranker lists."""
        self._library, self._preparation = session.library, preparation
        self._worker = session.new_worker(partial(self._show, SearchResult("", "")))
        self._query, self._is_awaited = "", False
        self.choice = ranker_choice(session.library, name, ranker)
        self._figures = LineLabel(look="muted")
        self.message = label(look="muted", wrap=True)
        self.message.setMargin(8)
        self._ways_on = row(margins=(8, 0, 8, 0))
        self._offered: list[tuple[str, str]] = []
        self._model = HitModel(self)
        self.list = RowList(f"Results of the {name.lower()}", _ROW_HEIGHT)
        self.list.setModel(self._model)
        self.list.setItemDelegate(_Delegate(self))
        head = row(self.choice, None, self._figures, margins=(3, 3, 6, 0))
        self.setLayout(column(head, self.message, self._ways_on, self.list, spacing=4, margins=(5, 5, 5, 5)))
        self.choice.currentIndexChanged.connect(lambda: self.ask(self._query))
        session.activity_changed.connect(self._show_preparation)

    def ask(self, query: str) -> None:
        self._query, ranker = query, self.choice.currentData()

        def search(monitor: Monitor) -> SearchResult | None:
            options = SearchOptions(ranker=ranker, top=DEPTH, fold_copies=True)
            return (
                self._library.search(query, options, monitor) if self._library.is_prepared(ranker) else None
            )

        self._worker.submit(search, self._show)

    def row_of(self, document_id: str | None) -> int:
        """-1 if it is not listed."""
        return next((number for number, hit in enumerate(self.hits) if hit.id == document_id), -1)

    def _show(self, result: SearchResult | None, refusal: str = "") -> None:
        self._is_awaited, self.hits = result is None, result.hits if result else ()
        self._model.show_result(SearchResult("", "", tuple(self.hits), len(self.hits)))
        self._figures.setText(wording.count(result.total, "result") if result and result.total else "")
        self.message.setText(refusal or ("No results." if self._query.strip() else "Type a query above."))
        self.message.setVisible(not self.hits)
        self._offered = []
        empty_out(self._ways_on)
        if self._is_awaited:
            self._preparation.need(self.choice.currentData())
            self._show_preparation()
        self.answered.emit()

    def _show_preparation(self) -> None:
        if self._is_awaited:
            heading, lead, buttons = unready(self, self._preparation, self.choice.currentData())
            self.message.setText(heading if lead.startswith(heading) else f"{heading}. {lead}")
            if (offered := [(each.text(), each.objectName()) for each in buttons]) != self._offered:
                self._offered = offered
                empty_out(self._ways_on)
                for each in buttons:
                    self._ways_on.addWidget(each, alignment=Qt.AlignmentFlag.AlignLeft)


class Joins(QWidget):
    """The lines between two rankings."""

    def __init__(self, left: Ranking, right: Ranking) -> None:
        super().__init__()
        self._left, self._right = left, right
        for ranking in (left, right):
            ranking.list.installEventFilter(self)
            ranking.list.verticalScrollBar().valueChanged.connect(lambda: self.update())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Move:
            self.update()
        return False

    def pairs(self) -> list[tuple[int, int]]:
        """The rows of each document that both list."""
        rows = ((number, self._right.row_of(hit.id)) for number, hit in enumerate(self._left.hits))
        return [pair for pair in rows if pair[1] >= 0]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, chosen = theme.colours(), self._left.list.currentIndex().row()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            top = self._top(self._left)
            painter.setClipRect(0, top, self.width(), self._left.list.viewport().height())
            for left, right in sorted(self.pairs(), key=lambda pair: pair[0] == chosen):
                start = QPointF(0, self._middle(self._left, left))
                end = QPointF(self.width(), self._middle(self._right, right))
                path, pull = QPainterPath(start), QPointF(self.width() / 2, 0)
                path.cubicTo(start + pull, end - pull, end)
                is_whole = max(start.y(), end.y()) < self.height() and min(start.y(), end.y()) > top
                shade = colours.accent if left == chosen else colours.edge if is_whole else colours.line
                painter.strokePath(path, QPen(QColor(shade), 3 if left == chosen else 1.2))

    def _top(self, ranking: Ranking) -> int:
        return ranking.list.geometry().top()

    def _middle(self, ranking: Ranking, number: int) -> float:
        return self._top(ranking) + ranking.list.rowViewportPosition(number) + _ROW_HEIGHT / 2


class ComparePage(QWidget):
    def __init__(self, session: Session, preparation: Preparation) -> None:
        super().__init__()
        self._chosen: Hit | None = None
        self.box = QLineEdit(placeholderText="Search, and see where the rankers differ", maxLength=2**24)
        self.box.setAccessibleName("Query to compare on")
        self.box.setProperty("look", "query")
        self.box.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition).setText("Search")
        self.box.setAcceptDrops(False)
        self.third = button("", self._ask)
        self.third.setCheckable(True)
        for control in (self.box, self.third):
            control.setFixedHeight(42)
        defaults = {"First ranker": "auto", "Second ranker": "bm25", "Third ranker": "scrd"}
        self.rankings = [Ranking(session, preparation, *each) for each in defaults.items()]
        self.joins = [Joins(*pair) for pair in pairwise(self.rankings)]
        first, second, third = self.rankings
        self.agreement, self.places = LineLabel(look="muted"), LineLabel()
        layout = column(row(self.box, self.third), self.agreement, spacing=10)
        layout.addWidget(frame(row(first, self.joins[0], second, self.joins[1], third, spacing=0)), stretch=1)
        layout.addWidget(self.places)
        self.setLayout(layout)
        for ranking in self.rankings:
            ranking.answered.connect(self._show_answers)
            ranking.list.selectionModel().currentChanged.connect(partial(self._choose_in, ranking))
        self.box.textChanged.connect(self._ask)
        session.changed.connect(self._ask)

    def showEvent(self, event: QShowEvent) -> None:
        self._ask()

    @property
    def _compared(self) -> list[Ranking]:
        return self.rankings if self.third.isChecked() else self.rankings[:2]

    def _ask(self) -> None:
        self.third.setText("Remove the third" if self.third.isChecked() else "Add a third ranker")
        for joins in self.joins:
            joins.setFixedWidth(64 if self.third.isChecked() else 150)
        for part in (self.joins[1], self.rankings[2]):
            part.setVisible(self.third.isChecked())
        for ranking in self._compared if self.isVisible() else ():
            ranking.ask(self.box.text())

    def _show_answers(self) -> None:
        compared = self._compared
        for ranking in compared:
            others = {hit.id for other in compared if other is not ranking for hit in other.hits}
            ranking.alone = {hit.id for hit in ranking.hits} - others if others else set()
            ranking.list.viewport().update()
        shared = set.intersection(*({hit.id for hit in ranking.hits[:_FIRST]} for ranking in compared))
        common = f"The first {_FIRST} have {wording.count(len(shared), 'document')} in common. "
        lead = common if all(each.hits for each in compared) else ""
        self.agreement.setText(f"{lead}Lines join the same document among each ranker’s first {DEPTH}.")
        is_listed = self._chosen and any(each.row_of(self._chosen.id) >= 0 for each in compared)
        self._choose(self._chosen if is_listed else None)

    def _choose_in(self, ranking: Ranking, index: Index, _: Index) -> None:
        if index.isValid():
            self._choose(ranking.hits[index.row()])

    def _choose(self, hit: Hit | None) -> None:
        self._chosen, places = hit, []
        for ranking in self._compared:
            number = ranking.row_of(hit.id if hit else None)
            index = ranking.list.model().index(number, 0)
            with QSignalBlocker(ranking.list.selectionModel()):
                ranking.list.setCurrentIndex(index)
            ranking.list.scrollTo(index)
            ranking.list.viewport().update()
            place = f"place {number + 1}" if number >= 0 else f"not in the first {DEPTH}"
            places.append(f"{ranking.choice.currentText()}: {place}")
        self.places.setText(
            "  ·  ".join([*places, hit.title]) if hit else "Select a result to follow it across."
        )
        for joins in self.joins:
            joins.update()
