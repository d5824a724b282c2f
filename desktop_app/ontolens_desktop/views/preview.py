"""A document's text with its matches marked. Only one part of a long text is laid out at a time."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QColor, QFont, QHelpEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit, QToolTip, QWidget

from ontolens.results import Highlight
from ontolens_desktop import theme
from ontolens_desktop.models.passages import Passages, Run
from ontolens_desktop.widgets.basics import LineLabel, button, column, frame, icon_button, label, row
from ontolens_desktop.widgets.text import tooltip


class _Text(QTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Text of the document")
        self.setProperty("look", "bare")
        self.setReadOnly(True)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setTextInteractionFlags(
            self.textInteractionFlags() | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.document().setDocumentMargin(1)

    def centre_on_cursor(self) -> None:
        self.ensureCursorVisible()
        below_middle = self.cursorRect().center().y() - self.viewport().height() // 2
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + below_middle)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(
                event.globalPos(), self.cursorForPosition(event.pos()).charFormat().toolTip(), self
            )
            return True
        return super().viewportEvent(event)


class PreviewPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._passages: Passages | None = None
        self._part = self._match = 0
        self._places: dict[Highlight, tuple[int, int]] = {}
        self.text = _Text()
        self.position = LineLabel(look="muted")
        self.previous = icon_button("up", "Previous match (Shift+F3)", lambda: self.step(-1))
        self.next = icon_button("down", "Next match (F3)", lambda: self.step(1))
        self.earlier = button("‹ Earlier", lambda: self._show_part(self._part - 1), "link")
        self.later = button("Later ›", lambda: self._show_part(self._part + 1), "link")
        self._part_name = label(look="muted")
        self._paging = frame(row(self.earlier, None, self._part_name, None, self.later))
        stepping = row(self.position, None, self.previous, self.next, spacing=2)
        self.setLayout(column(stepping, self.text, self._paging, spacing=4))
        self.clear()

    def clear(self) -> None:
        self._passages = None
        self.text.clear()
        self.position.setText("")
        for control in (self._paging, self.previous, self.next):
            control.hide()

    def show_passages(self, passages: Passages) -> None:
        if self._passages and self._passages.preview == passages.preview:
            return
        self._passages, self._match = passages, 0
        self._paging.setVisible(len(passages.parts) > 1)
        for control in (self.previous, self.next):
            control.setVisible(bool(passages.matches))
        self.position.setText("No match in the text")
        self._show_part(passages.part_at(passages.matches[0].start) if passages.matches else 0)
        self.step(0)

    def step(self, by: int) -> None:
        """Go to another match, wrapping round at the ends."""
        if not (passages := self._passages) or not passages.matches:
            return
        self._match = (self._match + by) % len(passages.matches)
        match = passages.matches[self._match]
        if match not in self._places:
            self._show_part(passages.part_at(match.start))
        cursor = self.text.textCursor()
        cursor.setPosition(self._places[match][0])
        self.text.setTextCursor(cursor)
        self.text.centre_on_cursor()
        cursor.setPosition(self._places[match][1], QTextCursor.MoveMode.KeepAnchor)
        current = QTextEdit.ExtraSelection()
        current.cursor = cursor
        current.format.setBackground(QColor(theme.colours().current_match))
        self.text.setExtraSelections([current])
        number = f"Match {self._match + 1:,} of {len(passages.matches):,}"
        self.position.setText(" · ".join(filter(None, (number, passages.page_at(match.start)))))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._passages:
            self._show_part(self._part)
            self.step(0)

    def _show_part(self, number: int) -> None:
        assert self._passages is not None
        self._part, self._places = number, {}
        self.text.setExtraSelections([])
        self.text.clear()
        cursor = QTextCursor(self.text.document())
        cursor.beginEditBlock()
        spacing = QTextBlockFormat()
        spacing.setLineHeight(130, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(spacing)
        # Places are read back from Qt, which counts an emoji as two and a Windows line end as one.
        for run in self._passages.runs(self._passages.parts[number]):
            start = cursor.position()
            heading = ("" if cursor.atBlockStart() else "\n") + run.text.upper() + "\n"
            cursor.insertText(heading if run.is_page_label else run.text, _format(run))
            if run.highlight:
                self._places[run.highlight] = (start, cursor.position())
        cursor.endEditBlock()
        self.text.moveCursor(QTextCursor.MoveOperation.Start)
        self._part_name.setText(f"Part {number + 1:,} of {len(self._passages.parts):,}")
        self.earlier.setEnabled(number > 0)
        self.later.setEnabled(number + 1 < len(self._passages.parts))


def _format(run: Run) -> QTextCharFormat:
    colours, look = theme.colours(), QTextCharFormat()
    if run.is_page_label:
        look.setFont(theme.font(10, strong=True))
        look.setForeground(QColor(colours.muted))
    elif run.highlight:
        if run.highlight.in_query:
            look.setBackground(QColor(colours.concept_fill))
            look.setFontWeight(QFont.Weight.DemiBold)
        if concept := run.highlight.concept:
            look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
            look.setUnderlineColor(QColor(colours.accent))
            look.setToolTip(tooltip(f"{concept.label} · {concept.category}"))
    return look
