"""Paints one result: title, place, snippet and its two bars."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from ontolens.explanation import Operator
from ontolens.results import Hit
from ontolens_desktop import theme
from ontolens_desktop.models.hits import HitModel, Index
from ontolens_desktop.widgets import bar
from ontolens_desktop.widgets.text import RIGHT, draw_line, draw_passage

ROW_HEIGHT = 92
HEADING_HEIGHT = 28


def draw_selection(painter: QPainter, box: QRectF, option: QStyleOptionViewItem) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus):
        focused = option.state & QStyle.StateFlag.State_HasFocus
        painter.setPen(QPen(QColor(theme.colours().accent)) if focused else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(theme.colours().selected))
        painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 7, 7)


class HitDelegate(QStyledItemDelegate):
    def __init__(self, parent: QWidget, model: HitModel) -> None:
        super().__init__(parent)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.colours()
        box = QRectF(option.rect)
        painter.save()
        if heading := self._model.heading(index.row()):
            above = QRectF(box.left() + 11, box.top(), box.width() - 22, HEADING_HEIGHT)
            draw_line(painter, above, heading, theme.font(11, strong=True), colours.muted)
            box.setTop(above.bottom())
        draw_selection(painter, box, option)
        digits = len(str(index.row() + 1))
        rank = QRectF(box.left() + 11, box.top() + 8, max(26, 9 * digits + 8), 22)
        draw_line(painter, rank, str(index.row() + 1), theme.font(13), colours.muted)
        bars_width = min(132.0, box.width() / 4)
        bars = QRectF(box.right() - 12 - bars_width, box.top() + 11, bars_width, 16)
        text = QRectF(rank.right(), rank.top(), bars.left() - 20 - rank.right(), 22)
        if hit := self._model.hit(index.row()):
            self._draw_text(painter, text, hit)
            self._draw_bars(painter, bars, hit)
        else:
            bar.draw_bar(painter, QRectF(text.left(), text.center().y() - 4, text.width() / 3, 8), [])
        painter.restore()

    def _draw_text(self, painter: QPainter, box: QRectF, hit: Hit) -> None:
        colours = theme.colours()
        star = "★ " if hit.id in self._model.starred else ""
        draw_line(painter, box, star + hit.title, theme.font(15, strong=True), colours.text)
        copies = {0: "", 1: "1 more copy"}.get(len(hit.copies), f"{len(hit.copies):,} more copies")
        place = " · ".join(filter(None, (self._model.verdict(hit), hit.location, hit.page, copies)))
        draw_line(painter, box.translated(0, 19), place, theme.font(11), colours.muted)
        draw_passage(painter, box.translated(0, 41), hit.snippet, hit.highlights)

    def _draw_bars(self, painter: QPainter, box: QRectF, hit: Hit) -> None:
        full = self._model.result.full_relevance or 1.0
        parts = hit.explanation.children if hit.explanation.operator is Operator.SUM else (hit.explanation,)
        shares = [(part.value / full, theme.part_colour(part.label)) for part in parts]
        _draw_score(painter, box, "Relevance", hit.relevance, shares)
        if hit.importance is not None:
            share = (hit.importance, theme.colours().amber)
            _draw_score(painter, box.translated(0, 35), "Importance", hit.importance, [share])


def _draw_score(
    painter: QPainter, box: QRectF, name: str, value: float, shares: list[tuple[float, str]]
) -> None:
    draw_line(painter, box.adjusted(0, 0, -30, 0), name, theme.font(11), theme.colours().muted)
    draw_line(painter, box, f"{value:.2f}", theme.font(11, strong=True), theme.colours().text, RIGHT)
    bar.draw_bar(painter, QRectF(box.left(), box.bottom() + 2, box.width(), bar.HEIGHT), shares)
