"""Widgets that show a diagram: one that fits it to its room, and one to zoom and pan."""

import math

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QGraphicsView, QPushButton, QSizePolicy

from ontolens.diagram import Diagram
from ontolens.layout import Layout, lay_out
from ontolens_desktop import wording
from ontolens_desktop.graphs import text
from ontolens_desktop.graphs.node_item import NodeItem
from ontolens_desktop.graphs.scene import MARGIN, GraphScene
from ontolens_desktop.widgets.basics import button


class _DiagramView(QGraphicsView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.diagram: Diagram | None = None
        self._centre: str | None = None
        self.graph = GraphScene(self)
        self.setScene(self.graph)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_diagram(self, diagram: Diagram, centre: str | None = None) -> None:
        if diagram != self.diagram:
            self.diagram, self._centre = diagram, centre
            self.setAccessibleDescription(wording.diagram_in_words(diagram))
            self.fit()

    def fit(self) -> None:
        if self.diagram and self.diagram.nodes:
            self._fit(self.diagram)

    def _fit(self, diagram: Diagram) -> None:
        raise NotImplementedError

    def _draw(
        self, diagram: Diagram, width: float, height: float, magnify: float = 1.0
    ) -> tuple[Layout, float]:
        room = (max(width / magnify - 2 * MARGIN, 1.0), max(height / magnify - 2 * MARGIN, 1.0))
        layout = lay_out(diagram, text.measure, room, self._centre)
        self.graph.draw(layout)
        scale = layout.scale_in(room) * magnify
        self.setTransform(QTransform.fromScale(scale, scale))
        return layout, scale


class GraphView(_DiagramView):
    """Asks for the height that its diagram needs, up to `tallest`."""

    def __init__(self, name: str, tallest: int) -> None:
        super().__init__(name)
        self._tallest = tallest
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.fit()

    def _fit(self, diagram: Diagram) -> None:
        layout, scale = self._draw(diagram, self.width(), self._tallest)
        self.setMinimumHeight(max(36, math.ceil(layout.size[1] * scale + 2 * MARGIN)))


class ZoomView(_DiagramView):
    """The wheel, + and - zoom; dragging and the arrow keys pan; 0 fits."""

    STEP = 1.25
    node_clicked = Signal(str)
    """Its key."""

    def __init__(self, name: str, magnify: float = 1.7) -> None:
        super().__init__(name)
        self._magnify = magnify
        self._pressed_at = QPoint()
        self.setDragMode(QGraphicsView.DragMode.ScrollHandDrag)

    def zoom_buttons(self) -> list[QPushButton]:
        return [
            button("Zoom out", lambda: self.zoom(1 / self.STEP), "link"),
            button("Zoom in", lambda: self.zoom(self.STEP), "link"),
            button("Fit", self.fit, "link"),
        ]

    def zoom(self, factor: float) -> None:
        scale = min(max(self.transform().m11() * factor, 0.2), 8.0)
        self.setTransform(QTransform.fromScale(scale, scale))

    def _fit(self, diagram: Diagram) -> None:
        self._draw(diagram, self.width() - 40, self.height() - 40, self._magnify)
        drawn = self.graph.sceneRect()
        self.setSceneRect(drawn.adjusted(-600, -600, 600, 600))  # room to pan even when all of it shows
        self.centerOn(drawn.center())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = event.position().toPoint()
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        place = event.position().toPoint()
        nodes = [item.node for item in self.items(place) if isinstance(item, NodeItem)]
        if nodes and (place - self._pressed_at).manhattanLength() < 4:
            self.node_clicked.emit(nodes[0].key)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(self.STEP ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        match event.text():
            case "+" | "=":
                self.zoom(self.STEP)
            case "-":
                self.zoom(1 / self.STEP)
            case "0":
                self.fit()
            case _:
                super().keyPressEvent(event)
