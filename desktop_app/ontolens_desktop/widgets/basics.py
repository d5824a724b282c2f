"""Labels, buttons and boxes. A `look` names a rule of the style sheet. Text given to them is never markup."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QFrame,
    QLabel,
    QLayout,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QTabBar,
    QWidget,
)

from ontolens_desktop import theme
from ontolens_desktop.widgets.text import caption, draw_line, tooltip

Margins = tuple[int, int, int, int]
Part = QWidget | QLayout | None
"""None is a stretch."""


def label(text: str = "", look: str = "", *, wrap: bool = False) -> QLabel:
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("look", look)
    made.setWordWrap(wrap)
    if wrap:
        made.setMinimumWidth(40)  # or else one long word would widen the window
    return made


class LineLabel(QLabel):
    """One line that is cut short when there is no room, with all of it in the tooltip."""

    def __init__(self, text: str = "", look: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setText(text)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.splitlines()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(20, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = self.palette().color(self.foregroundRole()).name()
        with QPainter(self) as painter:
            draw_line(painter, QRectF(self.contentsRect()), self.text(), self.font(), colour)


def button(
    text: str, action: Callable[[], object] | None = None, look: str = "", tip: str = ""
) -> QPushButton:
    made = QPushButton(caption(text))
    made.setProperty("look", look)
    made.setToolTip(tooltip(tip))
    made.setAutoDefault(False)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if action:
        made.clicked.connect(lambda: action())
    return made


def icon_button(icon: str, name: str, action: Callable[[], object]) -> QPushButton:
    made = button("", action, "icon", name)
    made.setIcon(theme.icon(icon))
    made.setAccessibleName(name)
    return made


def tab_bar(name: str, *tabs: str) -> QTabBar:
    made = QTabBar()
    made.setAccessibleName(name)
    made.setDrawBase(False)
    made.setExpanding(False)
    for tab in tabs:
        made.addTab(tab)
    return made


def row(*parts: Part, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Margins = (0, 0, 0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, spacing, margins)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[Part, ...], spacing: int, margins: Margins
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def frame(layout: QLayout, look: str = "bare") -> QFrame:
    made = QFrame()
    made.setProperty("look", look)
    made.setLayout(layout)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(frame(layout))
    return area


def empty_out(layout: QLayout) -> None:
    """For layouts that hold only widgets and stretches."""
    while (item := layout.takeAt(0)) is not None:
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def add_action(menu: QMenu, text: str, action: Callable[[], object], checked: bool | None = None) -> QAction:
    added = menu.addAction(caption(text))
    added.triggered.connect(lambda: action())
    if checked is not None:
        added.setCheckable(True)
        added.setChecked(checked)
    return added


def menu_below(anchor: QWidget, fill: Callable[[QMenu], None]) -> None:
    menu = QMenu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu)
    menu.popup(anchor.mapToGlobal(anchor.rect().bottomLeft()))


class Dialog(QDialog):
    """It deletes itself when it is closed."""

    def __init__(self, parent: QWidget, title: str, width: int, height: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.resize(width, height)


def message_box(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    """Not yet shown. It deletes itself when it is closed."""
    box = QMessageBox(parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box
