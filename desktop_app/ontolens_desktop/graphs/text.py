"""Measures and draws the text of a graph with one layout, so that what is drawn fits what was measured."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QTextLayout

from ontolens.layout import WRAP_WIDTHS, Size
from ontolens_desktop import theme
from ontolens_desktop.widgets.text import one_line, wrapped


def _layout(text: str, is_node: bool, wrap: float) -> QTextLayout:
    font = theme.font(12 if is_node else 11, strong=is_node)
    metrics = QFontMetricsF(font)
    longest_word = max([metrics.horizontalAdvance(word) + 1 for word in text.split()], default=0.0)
    return wrapped(one_line(text), font, min(max(wrap, longest_word), WRAP_WIDTHS[0]))


@lru_cache(maxsize=4096)
def measure(text: str, is_node: bool, wrap: float) -> Size:
    layout = _layout(text, is_node, wrap)
    width = max(layout.lineAt(number).naturalTextWidth() for number in range(layout.lineCount()))
    return width, layout.boundingRect().height()


def draw(painter: QPainter, box: QRectF, text: str, is_node: bool, wrap: float, colour: str) -> None:
    """Centred in the box."""
    layout = _layout(text, is_node, wrap)
    top = box.center().y() - layout.boundingRect().height() / 2
    painter.setPen(QColor(colour))
    for number in range(layout.lineCount()):
        line = layout.lineAt(number)
        line.draw(painter, QPointF(box.center().x() - line.naturalTextRect().center().x(), top))
