"""A layout that wraps its widgets like words."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem

_GAP = 7


class FlowLayout(QLayout):
    def __init__(self, *, centred: bool = False) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._centred = centred
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def sizeHint(self) -> QSize:
        return QSize(100, max([item.sizeHint().height() for item in self._items], default=0))

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max(len(self._lines(width)) * (self.sizeHint().height() + _GAP) - _GAP, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        height = self.sizeHint().height()
        for number, line in enumerate(self._lines(area.width())):
            spare = area.width() + _GAP - sum(item.sizeHint().width() + _GAP for item in line)
            corner = area.topLeft() + QPoint(
                max(spare, 0) // 2 if self._centred else 0, number * (height + _GAP)
            )
            for item in line:
                width = min(item.sizeHint().width(), area.width())
                item.setGeometry(QRect(corner, QSize(width, height)))
                corner += QPoint(width + _GAP, 0)

    def _lines(self, width: int) -> list[list[QLayoutItem]]:
        lines: list[list[QLayoutItem]] = []
        room = 0
        for item in self._items:
            if not lines or item.sizeHint().width() > room:
                lines.append([])
                room = width
            lines[-1].append(item)
            room -= item.sizeHint().width() + _GAP
        return lines
