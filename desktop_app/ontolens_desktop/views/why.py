"""Why a result ranks where it does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ontolens.explanation import Explanation, Operator, sum_of
from ontolens.results import Hit, SearchResult
from ontolens_desktop import theme, wording
from ontolens_desktop.graphs.view import GraphView
from ontolens_desktop.widgets import bar
from ontolens_desktop.widgets.basics import button, column, label, row, scrolling
from ontolens_desktop.widgets.text import RIGHT, draw_line, tooltip

_LINE_HEIGHT = 24
_MOST_LINES = 6
_SIGNS = {Operator.SUM: " + ", Operator.PRODUCT: " × ", Operator.RATIO: " ÷ "}


class Line(NamedTuple):
    part: Explanation
    depth: int
    """0 for a score, 1 for its parts, 2 for their details."""
    share: float | None = None
    colour: Callable[[], str] = str


class Breakdown(QWidget):
    """A score, part by part. Each line's tooltip gives the arithmetic behind it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.lines: list[Line] = []

    def show_lines(self, lines: list[Line]) -> None:
        self.lines = lines
        self.setFixedHeight(len(lines) * _LINE_HEIGHT)
        self.setAccessibleDescription("; ".join(f"{line.part.label} {line.part.value:.2f}" for line in lines))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for number, line in enumerate(self.lines):
                box = QRectF(0, number * _LINE_HEIGHT, self.width(), _LINE_HEIGHT)
                font = theme.font(14 - line.depth, strong=line.depth == 0)
                colour = colours.muted if line.depth == 2 else colours.text
                name = box.adjusted(14 if line.depth == 2 else 0, 0, -48, 0)
                if line.share is not None:
                    name.setRight(box.width() * 0.45)
                    track = QRectF(name.right(), box.center().y() - 3, box.width() * 0.55 - 48, bar.HEIGHT)
                    bar.draw_bar(painter, track, [(line.share, line.colour())])
                draw_line(painter, name, line.part.label, font, colour)
                draw_line(painter, box, f"{line.part.value:.2f}", font, colour, RIGHT)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and 0 <= (number := event.y() // _LINE_HEIGHT) < len(self.lines):
            QToolTip.showText(event.globalPos(), tooltip(_arithmetic(self.lines[number].part)), self)
            return True
        return super().event(event)


class WhyPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._lines: list[Line] = []
        self.sentence = label(look="muted", wrap=True)
        self.evidence = GraphView("Evidence graph", tallest=170)
        self.relevance = Breakdown("Relevance, part by part")
        self.importance = Breakdown("Importance")
        self.references = label(look="muted", wrap=True)
        self.unfold = button("", self._show_relevance, "link")
        self.unfold.setCheckable(True)
        relevance = column(self.relevance, row(None, self.unfold), spacing=0)
        importance = column(self.importance, self.references, spacing=0)
        parts = column(self.sentence, self.evidence, relevance, importance, None, margins=(0, 0, 6, 0))
        self.setLayout(column(scrolling(parts)))

    def show_hit(self, hit: Hit, result: SearchResult) -> None:
        self.sentence.setText(wording.why(hit, result))
        self.evidence.setVisible(bool(hit.evidence and hit.evidence.nodes))
        if hit.evidence:
            self.evidence.show_diagram(hit.evidence)
        self._lines = list(_relevance_lines(hit.explanation, result.full_relevance or 1.0))
        self._show_relevance()
        lines = []
        if (importance := hit.importance_explanation) is not None:
            named = importance._replace(label="Importance")
            lines = [Line(named, 0, importance.value, lambda: theme.colours().amber)]
        self.importance.show_lines(lines)
        self.references.setText(wording.importance(hit))

    def _show_relevance(self) -> None:
        """The details start folded, so that importance is in sight."""
        parts, unfolded = [line for line in self._lines if line.depth < 2], self.unfold.isChecked()
        self.relevance.show_lines(self._lines if unfolded else parts)
        self.unfold.setText("Hide the details" if unfolded else "Show the details")
        self.unfold.setVisible(parts != self._lines)


def _relevance_lines(score: Explanation, full: float) -> Iterator[Line]:
    yield Line(score._replace(label="Relevance"), 0)
    for part in _at_most(_addends(score)):
        yield Line(part, 1, part.value / full, partial(theme.part_colour, part.label))
        details = sorted((each for each in _addends(part) if each.value), key=lambda each: -each.value)
        yield from (Line(detail, 2) for detail in _at_most(details))


def _at_most(parts: list[Explanation]) -> list[Explanation]:
    """The rest become one line, so that the lines still add up."""
    if len(parts) <= _MOST_LINES + 1:
        return parts
    rest = parts[_MOST_LINES:]
    return [*parts[:_MOST_LINES], sum_of(f"{len(rest):,} more", rest)]


def _addends(part: Explanation) -> list[Explanation]:
    """What adds up to the part. A weight or a divisor is shared out over the sum that it applies to."""
    if part.operator is Operator.SUM:
        return list(part.children)
    factors = part.children[:1] if part.operator is Operator.RATIO else part.children
    for factor in factors:
        if factor.value and (inner := _addends(factor)):
            return [each._replace(value=each.value * part.value / factor.value) for each in inner]
    return []


def _arithmetic(part: Explanation) -> str:
    terms = [f"{wording.figure(child.value)} ({child.label})" for child in part.children[:12]]
    more = " …" if len(part.children) > len(terms) else ""
    return f"{part.label}\n{_SIGNS.get(part.operator, '').join(terms)}{more}".strip()
