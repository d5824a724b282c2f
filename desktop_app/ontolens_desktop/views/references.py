"""The reference documents that are linked to a result."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ontolens.results import Reference
from ontolens_desktop import theme
from ontolens_desktop.models.hits import Index
from ontolens_desktop.models.passages import Passages
from ontolens_desktop.models.table import TextTable
from ontolens_desktop.views.hit_delegate import draw_selection
from ontolens_desktop.views.preview import PreviewPage
from ontolens_desktop.views.result_list import RowList
from ontolens_desktop.widgets.basics import Dialog, LineLabel, button, column, frame, label, row
from ontolens_desktop.widgets.text import draw_line, draw_passage


class _Delegate(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        title, opening = (index.sibling(index.row(), place).data() for place in (0, 1))
        box = QRectF(option.rect)
        painter.save()
        draw_selection(painter, box, option)
        line = QRectF(box.left() + 8, box.top() + 5, box.width() - 16, 20)
        draw_line(painter, line, title, theme.font(12, strong=True), theme.colours().muted)
        draw_passage(painter, line.translated(0, 21), opening)
        painter.restore()


class ReferencesPage(QWidget):
    opened = Signal(object)
    """A reference that the user wants to read."""
    rejected = Signal(object)
    move_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._references: Sequence[Reference] = ()
        self.summary = label(look="muted", wrap=True)
        self.table = TextTable(self, "Title", "Opening")
        self.list = RowList("Reference documents", 68)
        self.list.setModel(self.table)
        self.list.setItemDelegate(_Delegate(self))
        self.list.hideColumn(1)
        self.list.doubleClicked.connect(self._open_current)
        self.list.entered_by_key.connect(self._open_current)
        self._corrections = frame(
            row(
                button(
                    "Not about this",
                    lambda: self.rejected.emit(self._current()),
                    "link",
                    "Unlink the selected reference",
                ),
                button(
                    "Move to…",
                    lambda: self.move_wanted.emit(self._current()),
                    "link",
                    "Link it to another document",
                ),
                None,
            )
        )
        self.setLayout(column(self.summary, self.list, self._corrections, spacing=4))

    def _current(self) -> Reference:
        return self._references[self.list.currentIndex().row()]

    def _open_current(self) -> None:
        self.opened.emit(self._current())

    def show_references(self, references: Sequence[Reference] | None) -> None:
        """None while they are being read."""
        if references is None:
            self.summary.setText("")
        elif references:
            self.summary.setText("These discuss it, and give it its importance. Open one to read it.")
        else:
            self.summary.setText("No reference document is linked to it.")
        if (references or ()) != self._references:
            self._references = references or ()
            self.table.set_rows([(each.title, each.opening) for each in self._references])
            self.list.hideColumn(1)
            self.list.setCurrentIndex(self.table.index(0, 0))
        self._corrections.setVisible(bool(self._references))


def show_reference(parent: QWidget, passages: Passages, open_file: Callable[[], object]) -> None:
    dialog = Dialog(parent, "Reference document", 620, 440)
    text = PreviewPage()
    heading = (LineLabel(passages.preview.title, "heading"), LineLabel(passages.preview.location, "muted"))
    panel = frame(column(*heading, text, spacing=2, margins=(16, 14, 12, 12)), "panel")
    actions = row(button("Open the file", open_file), None, button("Close", dialog.accept, "primary"))
    dialog.setLayout(column(panel, actions, spacing=12, margins=(16, 16, 16, 16)))
    dialog.open()
    text.show_passages(passages)
