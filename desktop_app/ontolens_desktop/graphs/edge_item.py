"""An arrow with its label. Taxonomy edges are dashed."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from ontolens.layout import Route
from ontolens_desktop import theme
from ontolens_desktop.graphs import text

_ARROW_LENGTH = 7.0


class EdgeItem(QGraphicsItem):
    def __init__(self, route: Route, wrap: float) -> None:
        super().__init__()
        self._edge = route.edge
        self._wrap = wrap
        self._label = label = QRectF(*route.label)
        start, tip = QPointF(*route.start), QPointF(*route.end)
        enter, leave = label.bottomLeft(), label.bottomRight()
        if start.x() > label.left():
            enter, leave = leave, enter
        heading = 1 if tip.x() > label.left() else -1
        neck = tip - QPointF(heading * _ARROW_LENGTH, 0)

        self._path = QPainterPath(start)
        self._bend_to(enter)
        self._path.lineTo(leave)
        if start.x() < label.left() and heading < 0:
            # Both ends are in one column, so the edge doubles back beneath its label.
            self._path.lineTo(leave + QPointF(0, 2))
            self._path.lineTo(enter + QPointF(0, 2))
        self._bend_to(neck)
        self._arrow = QPolygonF([tip, neck + QPointF(0, 3.5), neck - QPointF(0, 3.5)])
        self.setZValue(-1)

    def _bend_to(self, end: QPointF) -> None:
        start = self._path.currentPosition()
        middle = (start.x() + end.x()) / 2
        self._path.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)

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
