"""A titled list of names with counts, for the sidebar."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QWidget

from ontolens_desktop import theme
from ontolens_desktop.widgets.basics import column, label
from ontolens_desktop.widgets.text import RIGHT, draw_line, tooltip

INSET = 8


class Entry(NamedTuple):
    name: str
    figure: str
    action: Callable[[], object]
    tip: str = ""
    chosen: bool = False
    is_link: bool = False


class EntryButton(QAbstractButton):
    def __init__(self, entry: Entry) -> None:
        super().__init__()
        self.setFixedHeight(24)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.show_entry(entry)
        self.clicked.connect(lambda: self.entry.action())

    def show_entry(self, entry: Entry) -> None:
        self.entry = entry
        self.setAccessibleName(f"{entry.name} {entry.figure}".strip() + (", chosen" if entry.chosen else ""))
        self.setToolTip(tooltip(entry.tip or entry.name))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, entry = theme.colours(), self.entry
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if entry.chosen or self.underMouse() or self.hasFocus():
                painter.setPen(QPen(QColor(colours.accent)) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(QColor(colours.concept_fill if entry.chosen else colours.line))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            box = QRectF(self.rect()).adjusted(INSET, 0, -INSET, 0)
            draw_line(painter, box, entry.figure, theme.font(12), colours.muted, RIGHT)
            box.setRight(box.right() - painter.fontMetrics().horizontalAdvance(entry.figure) - INSET)
            colour = colours.link if entry.is_link else colours.text
            draw_line(painter, box, entry.name, theme.font(13, strong=entry.chosen), colour)


class Section(QWidget):
    """Hidden while it has no entry. Its buttons are reused, so the keyboard keeps its place."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.buttons: list[EntryButton] = []
        heading = label(title.upper(), "section")
        heading.setContentsMargins(INSET, 0, 0, 4)
        self._column = column(heading, spacing=0)
        self.setLayout(self._column)
        self.hide()

    def show_entries(self, entries: Sequence[Entry]) -> None:
        for existing, entry in zip(self.buttons, entries, strict=False):
            existing.show_entry(entry)
        for entry in entries[len(self.buttons) :]:
            self.buttons.append(EntryButton(entry))
            self._column.addWidget(self.buttons[-1])
        for spare in self.buttons[len(entries) :]:
            spare.hide()
            spare.deleteLater()
        del self.buttons[len(entries) :]
        self.setVisible(bool(entries))
