"""A concept is a pill, a class a box, and a variable a dashed pill. The answer is drawn heavier."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ontolens.diagram import Node, Role
from ontolens.layout import Box, corner_radius
from ontolens_desktop import theme
from ontolens_desktop.graphs import text
from ontolens_desktop.widgets.text import tooltip


class NodeItem(QGraphicsItem):
    def __init__(self, node: Node, box: Box, wrap: float) -> None:
        super().__init__()
        self.node = node
        self._box = QRectF(*box)
        self._radius = corner_radius(node, box)
        self._wrap = wrap
        self.setToolTip(tooltip("\n".join((node.label, *node.examples))))

    def boundingRect(self) -> QRectF:
        return self._box.adjusted(-1, -1, 1, 1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colours = theme.colours()
        fill, line, style = {
            Role.CONCEPT: (colours.concept_fill, colours.accent, Qt.PenStyle.SolidLine),
            Role.CLASS: (colours.class_fill, colours.class_line, Qt.PenStyle.SolidLine),
            Role.VARIABLE: (colours.surface, colours.edge, Qt.PenStyle.DashLine),
        }[self.node.role]
        if self.node.is_answer and self.node.role is Role.VARIABLE:
            line = colours.muted
        painter.setPen(QPen(QColor(line), 1.3 if self.node.is_answer else 1.0, style))
        painter.setBrush(QColor(fill))
        painter.drawRoundedRect(self._box, self._radius, self._radius)
        text.draw(painter, self._box, self.node.label, True, self._wrap, colours.text)
