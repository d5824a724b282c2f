"""An arrow with its label. Taxonomy edges are dashed."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ontolens.layout import Route
from ontolens_desktop import theme
from ontolens_desktop.graphs import text


class EdgeItem(QGraphicsItem):
    def __init__(self, route: Route, wrap: float) -> None:
        super().__init__()
        self._edge = route.edge
        self._wrap = wrap
        self._label = QRectF(*route.label)
        self._path = QPainterPath(QPointF(*route.start))
        for first, second, end in route.curves():
            self._path.cubicTo(*first, *second, *end)
        self._arrow = QPolygonF([QPointF(*corner) for corner in route.arrowhead()])
        self.setZValue(-1)

    def boundingRect(self) -> QRectF:
        return (self._path.boundingRect() | self._label | self._arrow.boundingRect()).adjusted(-1, -1, 1, 1)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        colours = theme.colours()
        style = Qt.PenStyle.DashLine if self._edge.is_taxonomy else Qt.PenStyle.SolidLine
        painter.strokePath(self._path, QPen(QColor(colours.edge), 1.2, style))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.edge))
        painter.drawPolygon(self._arrow)
        text.draw(painter, self._label, self._edge.label, False, self._wrap, colours.muted)
