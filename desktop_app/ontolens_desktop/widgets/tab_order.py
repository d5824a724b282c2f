"""Qt's own Tab order is the order in which widgets were made, which is wrong for those that come and go."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QSplitter, QWidget


def follow_layout(root: QWidget) -> None:
    for earlier, later in pairwise(list(_stops(root))):
        QWidget.setTabOrder(earlier, later)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    inner: list[QWidget | QLayout | None] = []
    if isinstance(part, QLayout):
        inner = [item.widget() or item.layout() for n in range(part.count()) if (item := part.itemAt(n))]
    elif isinstance(part, QScrollArea):
        inner = [part.widget()]
    elif isinstance(part, QSplitter):
        inner = [part.widget(n) for n in range(part.count())]
    elif part is not None:
        inner = [part.layout()]
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
    for each in inner:
        yield from _stops(each)
