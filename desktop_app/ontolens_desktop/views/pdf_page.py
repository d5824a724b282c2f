"""One real page of a PDF, with the matches marked."""

from PySide6.QtCore import QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from ontolens.results import Highlight
from ontolens.sources.page_images import PageImage, render_page
from ontolens_desktop import theme
from ontolens_desktop.models.passages import Passages
from ontolens_desktop.session import Session
from ontolens_desktop.widgets.basics import button, column, label, row

_ZOOM = 2
_MARK_ALPHA = 70


class _Sheet(QWidget):
    """Paper is white in both themes, so its marks take the light theme's colours."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.marks: list[QRectF] = []
        self.current: list[QRectF] = []

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawImage(0, 0, self.image)
            painter.setPen(QColor(theme.colours().line))
            painter.drawRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5))
            for box in self.marks:
                colour = QColor(theme.LIGHT.amber if box in self.current else theme.LIGHT.accent)
                painter.setPen(QPen(colour, 1.5) if box in self.current else QPen(Qt.PenStyle.NoPen))
                colour.setAlpha(_MARK_ALPHA)
                painter.setBrush(colour)
                painter.drawRoundedRect(box.adjusted(-2, -2, 2, 2), 2, 2)


class PdfPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._renderer = session.new_guarded_worker(self._show_failure)
        self._passages: Passages | None = None
        self._match: Highlight | None = None
        self._number = 1
        self.sheet = _Sheet()
        self._area = QScrollArea()
        self._area.setAccessibleName("Page of the document")
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._area.setWidget(self.sheet)
        self.sheet.setAutoFillBackground(False)
        self.failure = label(look="muted", wrap=True)
        self.name = label(look="muted")
        self.earlier = button("‹ Earlier", lambda: self._turn(-1), "link")
        self.later = button("Later ›", lambda: self._turn(1), "link")
        self.zoom = button("Zoom in", self._render, "link")
        self.zoom.setCheckable(True)
        paging = row(self.earlier, None, self.name, self.zoom, None, self.later)
        self.setLayout(column(self.failure, self._area, paging, spacing=4))
        self._resized = QTimer(self, interval=120, singleShot=True)
        self._resized.timeout.connect(self._render)

    def show_match(self, passages: Passages, match: Highlight | None) -> None:
        """With no match, the first page."""
        if self._passages is None or passages.preview.id != self._passages.preview.id:
            self._blank("Drawing the page…")
        self._passages, self._match = passages, match
        self._number = passages.page_number_at(match.start) if match else 1
        self._render()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._resized.start()

    def _turn(self, by: int) -> None:
        self._number += by
        self._render()

    def _render(self) -> None:
        if not (passages := self._passages):
            return
        self.zoom.setText("Zoom out" if self.zoom.isChecked() else "Zoom in")
        start, end = passages.numbered_page(self._number)
        matches = [match for match in passages.matches if start <= match.start < end]
        room = max(self.width() - self._area.verticalScrollBar().sizeHint().width() - 2, 100)
        width = round(room * (_ZOOM if self.zoom.isChecked() else 1) * self.devicePixelRatioF())
        text = passages.preview.text[start:end]
        spans = [(match.start - start, match.end - start) for match in matches]
        page = (passages.preview.path, self._number, width, text, spans)
        self._renderer.call(render_page, *page, then=lambda image: self._show(image, matches))

    def _show(self, page: PageImage, matches: list[Highlight]) -> None:
        sheet, ratio = self.sheet, self.devicePixelRatioF()
        sheet.image = QImage(
            page.pixels, page.width, page.height, page.stride, QImage.Format.Format_RGB888
        ).copy()
        sheet.image.setDevicePixelRatio(ratio)
        boxes = {
            match: [QRectF(x / ratio, y / ratio, (x2 - x) / ratio, (y2 - y) / ratio) for x, y, x2, y2 in mark]
            for match, mark in zip(matches, page.marks, strict=True)
        }
        sheet.marks = [box for mark in boxes.values() for box in mark]
        sheet.current = boxes.get(self._match, []) if self._match else []
        sheet.resize(sheet.image.deviceIndependentSize().toSize())
        sheet.update()
        self.failure.hide()
        self.name.setText(f"Page {page.number:,} of {page.pages:,}")
        self.earlier.setEnabled(page.number > 1)
        self.later.setEnabled(page.number < page.pages)
        centre = (sheet.current[0] if sheet.current else QRectF()).center().toPoint()
        self._area.ensureVisible(centre.x(), centre.y(), self._area.width() // 2, self._area.height() // 2)

    def _show_failure(self, message: str) -> None:
        self._blank(f"{message} Its text can still be shown.")

    def _blank(self, message: str) -> None:
        self.sheet.marks = self.sheet.current = []
        self.sheet.resize(QSize(0, 0))
        self.name.setText("")
        self.earlier.setEnabled(False)
        self.later.setEnabled(False)
        self.failure.setText(message)
        self.failure.show()
