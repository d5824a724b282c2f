"""A document's text with its matches marked. Only one part of a long text is laid out at a time."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QHelpEvent,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QMenu, QStackedWidget, QTextEdit, QToolTip, QWidget

from ontolens.results import Highlight
from ontolens_desktop import theme, wording
from ontolens_desktop.models.passages import Passages, Run
from ontolens_desktop.views.pdf_page import PdfPage
from ontolens_desktop.widgets.basics import (
    LineLabel,
    add_action,
    button,
    column,
    frame,
    icon_button,
    label,
    row,
)
from ontolens_desktop.widgets.text import one_line, shortened, tooltip

_LONGEST_NAME = 120


class _Text(QTextEdit):
    menu_wanted = Signal(QMenu, int)
    """A menu to add to, and the place in the text that it is for."""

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

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        cursor = self.cursorForPosition(event.pos()) if by_mouse else self.textCursor()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        add_action(menu, "Copy", self.copy).setEnabled(self.textCursor().hasSelection())
        add_action(menu, "Select all", self.selectAll)
        self.menu_wanted.emit(menu, cursor.position())
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            QToolTip.showText(
                event.globalPos(), self.cursorForPosition(event.pos()).charFormat().toolTip(), self
            )
            return True
        return super().viewportEvent(event)


class PreviewPage(QWidget):
    """With `pdf`, it can show a PDF's real pages."""

    concept_rejected = Signal(object)
    name_chosen = Signal(str)

    def __init__(self, pdf: PdfPage | None = None) -> None:
        super().__init__()
        self.pdf = pdf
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
        self.as_text = button("Show the text", self._choose_form, "link")
        self.as_text.setCheckable(True)
        self._forms = QStackedWidget()
        self._forms.addWidget(frame(column(self.text, self._paging, spacing=4)))
        if pdf:
            self._forms.addWidget(pdf)
        stepping = row(self.position, None, self.as_text, self.previous, self.next, spacing=2)
        self.setLayout(column(stepping, self._forms, spacing=4))
        self.clear()

    @property
    def selection(self) -> str:
        """If it is short enough to be a name."""
        selected = one_line(self.text.textCursor().selectedText())
        return selected if len(selected) <= _LONGEST_NAME else ""

    def offer_corrections(self) -> None:
        self.text.menu_wanted.connect(self._add_corrections)

    def clear(self) -> None:
        self._passages = None
        self.text.clear()
        self.position.setText("")
        self._forms.setCurrentIndex(0)
        for control in (self.as_text, self._paging, self.previous, self.next):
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
        self._choose_form()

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
        if self.pdf and self._forms.currentWidget() is self.pdf:
            self.pdf.show_match(passages, match)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._passages:
            self._show_part(self._part)
            self.step(0)

    def _choose_form(self) -> None:
        assert self._passages is not None
        document = self._passages.preview
        has_pages = bool(self.pdf) and document.kind == "PDF" and document.id == document.path
        self.as_text.setVisible(has_pages)
        self.as_text.setText("Show the page" if self.as_text.isChecked() else "Show the text")
        self._forms.setCurrentIndex(int(has_pages and not self.as_text.isChecked()))
        if self.pdf and self._forms.currentWidget() is self.pdf and not self._passages.matches:
            self.pdf.show_match(self._passages, None)
        self.step(0)

    def _add_corrections(self, menu: QMenu, place: int) -> None:
        menu.addSeparator()
        marked = (mark.concept for mark, (start, end) in self._places.items() if start <= place <= end)
        if concept := next(filter(None, marked), None):
            text = f"Reject “{shortened(concept.label, 36)}” in this document"
            add_action(menu, text, lambda: self.concept_rejected.emit(concept))
        if name := self.selection:
            text = f"Use “{shortened(name, 30)}” as a name for a concept…"
            add_action(menu, text, lambda: self.name_chosen.emit(name))
        else:
            menu.addAction("Select words to make them a concept’s name").setEnabled(False)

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
            look.setToolTip(tooltip(wording.concept(concept)))
    return look
