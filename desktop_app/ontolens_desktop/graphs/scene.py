"""The items of one diagram, and their export as a picture."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPaintDevice, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsScene

from ontolens.layout import Layout
from ontolens_desktop import theme
from ontolens_desktop.graphs.edge_item import EdgeItem
from ontolens_desktop.graphs.node_item import NodeItem

MARGIN = 2.0
_PNG_SCALE = 3


class GraphScene(QGraphicsScene):
    def draw(self, layout: Layout) -> None:
        self.clear()
        for node, box in layout.nodes:
            self.addItem(NodeItem(node, box, layout.wrap))
        for route in layout.routes:
            self.addItem(EdgeItem(route, layout.wrap))
        self.setSceneRect(QRectF(0, 0, *layout.size).adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))

    def export(self, path: Path) -> None:
        """Write SVG or PNG, as the suffix says. Raises OSError."""
        source = self.sceneRect().adjusted(-16, -16, 16, 16)
        size = source.size().toSize()
        buffer = QBuffer()
        if path.suffix.lower() == ".svg":
            drawing = QSvgGenerator()
            drawing.setOutputDevice(buffer)
            drawing.setSize(size)
            drawing.setViewBox(QRectF(0, 0, size.width(), size.height()))
            self._paint_on(drawing, source, size)
        else:
            image = QImage(size * _PNG_SCALE, QImage.Format.Format_RGB32)
            self._paint_on(image, source, image.size())
            image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes, which fail
        path.write_bytes(buffer.data().data())

    def _paint_on(self, device: QPaintDevice, source: QRectF, size: QSize) -> None:
        target = QRectF(0, 0, size.width(), size.height())
        with QPainter(device) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(target, QColor(theme.colours().surface))
            self.render(painter, target, source)
