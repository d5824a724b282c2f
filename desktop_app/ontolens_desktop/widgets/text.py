"""Users' text, made safe for the places where Qt would read it as markup, and laid out for painting."""

import html
import re
from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from ontolens.results import Span
from ontolens_desktop import theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def one_line(text: str) -> str:
    return " ".join(text.split())


def tooltip(text: str) -> str:
    """A tooltip guesses whether its text is HTML, so it is always given HTML."""
    return f"<p style='white-space: pre-wrap'>{html.escape(text)}</p>" if text else ""


def shortened(text: str, longest: int) -> str:
    line = one_line(text)
    return line if len(line) <= longest else line[: longest - 1] + "…"


def caption(text: str) -> str:
    """For a button or a menu, where an ampersand would mark a shortcut."""
    return shortened(text, 70).replace("&", "&&")


def utf16_length(text: str) -> int:
    """Qt counts an emoji as two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def wrapped(text: str, font: QFont, width: float, leading: float = 0.0) -> QTextLayout:
    layout = QTextLayout(text, font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height() + leading
    layout.endLayout()
    return layout


def draw_line(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: str, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line, cut short with an ellipsis if need be."""
    painter.setFont(font)
    painter.setPen(QColor(colour))
    fitting = QFontMetricsF(font).elidedText(one_line(text), Qt.TextElideMode.ElideRight, box.width() + 1)
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine, fitting)


def draw_passage(painter: QPainter, box: QRectF, text: str, highlights: Iterable[Span] = ()) -> None:
    """Two lines with marks behind the highlights. It starts late if the first would be out of sight."""
    font = theme.font(13)
    text = re.sub(r"\s", " ", text)
    spans = list(highlights)
    layout = wrapped(text, font, box.width(), leading=2)
    if (
        spans
        and layout.lineCount() > 2
        and utf16_length(text[: spans[0].end]) > layout.lineAt(2).textStart() - 12
    ):
        lead_in = max(spans[0].start - 20, 0)
        cut = text.find(" ", lead_in, spans[0].start) + 1 or lead_in
        if cut:
            text = "…" + text[cut:]
            spans = [Span(start - cut + 1, end - cut + 1) for start, end in spans]
            layout = wrapped(text, font, box.width(), leading=2)
    while layout.lineCount() > 2 and layout.lineAt(2).textStart() > 3:
        end = min(layout.lineAt(2).textStart(), len(text) - 2)
        space = text.rfind(" ", max(end - 16, 0), end)
        text = text[: space if space > 0 else end - 1].rstrip(" ,.;:") + "…"
        layout = wrapped(text, font, box.width(), leading=2)

    marks = [(utf16_length(text[:start]), utf16_length(text[:end])) for start, end in spans]
    for number in range(min(layout.lineCount(), 2)):
        line = layout.lineAt(number)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.colours().concept_fill))
        for start, end in marks:
            first, last = max(start, line.textStart()), min(end, line.textStart() + line.textLength())
            if first < last:
                for run in line.glyphRuns(first, last - first):
                    covered = run.boundingRect()
                    mark = QRectF(covered.left() - 1.5, line.y(), covered.width() + 3, line.height() + 1)
                    painter.drawRoundedRect(mark.translated(box.topLeft()), 3, 3)
        painter.setPen(QColor(theme.colours().text))
        line.draw(painter, box.topLeft())
