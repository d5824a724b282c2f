"""A score as a bar of one or more coloured parts."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from ontolens_desktop import theme

HEIGHT = 6


def draw_bar(painter: QPainter, box: QRectF, parts: Iterable[tuple[float, str]]) -> None:
    """Each part is a share of the bar, and a colour. Gaps show the split without relying on colour."""
    outline = QPainterPath()
    outline.addRoundedRect(box, HEIGHT / 2, HEIGHT / 2)
    painter.fillPath(outline, QColor(theme.colours().track))
    left = box.left()
    for share, colour in parts:
        width = min(share * box.width(), box.right() - left)
        if width > 0:
            gap = 1.5 if left > box.left() and width > 3 else 0.0
            piece = QPainterPath()
            piece.addRoundedRect(QRectF(left + gap, box.top(), width - gap, box.height()), 2.5, 2.5)
            painter.fillPath(piece, QColor(colour))
            left += width


class Bar(QWidget):
    def __init__(self, colour: Callable[[], str], share: float = 0.0) -> None:
        super().__init__()
        self._colour = colour
        self._share = share
        self.setFixedHeight(HEIGHT)

    def set_share(self, share: float) -> None:
        self._share = share
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_bar(painter, QRectF(self.rect()), [(self._share, self._colour())])
