"""A line chart. Its lines differ in dash and marker as well as in colour."""

import math
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QSizePolicy, QWidget

from ontolens_desktop import theme
from ontolens_desktop.widgets.text import RIGHT, draw_line

_CENTRE = Qt.AlignmentFlag.AlignCenter
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine, Qt.PenStyle.DashDotLine)
_CORNERS = (12, 4, 3)
_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_LINE, _KEY = 18, 30


class Chart(QWidget):
    """Both axes run from 0, and no value is above 1."""

    def __init__(self, name: str, x_name: str, y_name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setMinimumSize(220, 150)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._x_name, self._y_name, self._if_empty = x_name, y_name, ""
        self.show_series((), {})

    def say_if_empty(self, text: str) -> None:
        self._if_empty = text
        self.update()

    def show_series(
        self,
        xs: Sequence[float],
        series: Mapping[str, Sequence[float]],
        flags: Sequence[tuple[str, float]] = (),
    ) -> None:
        """A flag names a place on the x axis."""
        self.xs, self.series, self._flags = xs, series, flags
        told = (f"{name}: {', '.join(f'{value:.2f}' for value in values)}" for name, values in series.items())
        self.setAccessibleDescription("; ".join(told))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.series:
                draw_line(
                    painter,
                    QRectF(self.rect()),
                    self._if_empty,
                    theme.font(13),
                    theme.colours().muted,
                    _CENTRE,
                )
                return
            legend_height = self._draw_legend(painter) if len(self.series) > 1 else 0
            plot = QRectF(self.rect()).adjusted(54, legend_height + 10, -18, -38)
            top = self._draw_axes(painter, plot)
            self._draw_flags(painter, plot)
            for number, values in enumerate(self.series.values()):
                points = [
                    QPointF(plot.left() + x * plot.width(), plot.bottom() - value / top * plot.height())
                    for x, value in zip(self.xs, values, strict=True)
                ]
                _draw_series(painter, number, points, points)

    def _draw_legend(self, painter: QPainter) -> float:
        """Returns its height."""
        left, top, font = 0.0, 0.0, theme.font(12)
        for number, name in enumerate(self.series):
            width = QFontMetricsF(font).horizontalAdvance(name) + 16
            if left and left + _KEY + width > self.width():
                left, top = 0.0, top + _LINE
            ends = [QPointF(left + offset, top + _LINE / 2) for offset in (2, _KEY - 4)]
            _draw_series(painter, number, ends, [(ends[0] + ends[1]) / 2])
            draw_line(painter, QRectF(left + _KEY, top, width, _LINE), name, font, theme.colours().text)
            left += _KEY + width
        return top + _LINE

    def _draw_axes(self, painter: QPainter, plot: QRectF) -> float:
        """Returns the value at the top."""
        colours, font = theme.colours(), theme.font(11)
        highest = max(max(values) for values in self.series.values())
        step = next((each for each in _STEPS if highest <= 5 * each), _STEPS[-1])
        steps = max(math.ceil(highest / step - 1e-9), 1)
        for tick in range(steps + 1):
            y = plot.bottom() - plot.height() * tick / steps
            painter.setPen(QColor(colours.track if tick else colours.edge))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            draw_line(
                painter,
                QRectF(0, y - 9, plot.left() - 8, _LINE),
                f"{tick * step:g}",
                font,
                colours.muted,
                RIGHT,
            )
        for tick in range(6):
            box = QRectF(plot.left() + plot.width() * tick / 5 - 20, plot.bottom() + 3, 40, _LINE)
            draw_line(painter, box, f"{tick / 5:.0%}", font, colours.muted, _CENTRE)
        below = QRectF(plot.left(), plot.bottom() + 20, plot.width(), _LINE)
        draw_line(painter, below, self._x_name, font, colours.muted, _CENTRE)
        painter.save()
        painter.rotate(-90)
        beside = QRectF(-plot.bottom(), 0, plot.height(), 14)
        draw_line(painter, beside, self._y_name, font, colours.muted, _CENTRE)
        painter.restore()
        return steps * step

    def _draw_flags(self, painter: QPainter, plot: QRectF) -> None:
        colours = theme.colours()
        for number, (name, place) in enumerate(self._flags, 1):
            x = plot.left() + place * plot.width()
            painter.setPen(QPen(QColor(colours.edge), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(x, plot.top()), QPointF(x, plot.bottom()))
            box = QRectF(x + 5, plot.bottom() - number * _LINE - 2, 120, _LINE)
            if place > 0.8 or 0.2 < place < max(other for _, other in self._flags):  # away from the others
                draw_line(painter, box.translated(-130, 0), name, theme.font(11), colours.text, RIGHT)
            else:
                draw_line(painter, box, name, theme.font(11), colours.text)


def _draw_series(painter: QPainter, number: int, points: list[QPointF], marked: list[QPointF]) -> None:
    colours = theme.colours()
    shades = (colours.accent, colours.teal, colours.amber, colours.class_line, colours.muted)
    colour, corners = QColor(shades[number % len(shades)]), _CORNERS[number % len(_CORNERS)]
    painter.setPen(QPen(colour, 1.8, _DASHES[number % len(_DASHES)]))
    painter.drawPolyline(points)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    turns = [math.tau * corner / corners for corner in range(corners)]
    marker = QPolygonF([QPointF(math.sin(turn), -math.cos(turn)) * (2.6 + 7 / corners) for turn in turns])
    for point in marked:
        painter.drawPolygon(marker.translated(point))
