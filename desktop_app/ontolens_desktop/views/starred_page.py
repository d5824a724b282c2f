"""The documents that the user has starred."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from ontolens.results import DocumentInfo
from ontolens_desktop.session import Session
from ontolens_desktop.views.details import Details
from ontolens_desktop.views.empty_state import EmptyState
from ontolens_desktop.views.search_page import split
from ontolens_desktop.widgets.basics import button, column, label, row
from ontolens_desktop.widgets.text import one_line


class StarredPage(QWidget):
    left = Signal()

    def __init__(self, session: Session, details: Details) -> None:
        super().__init__()
        self._library = session.library
        self._reader = session.new_worker()
        self._documents: Sequence[DocumentInfo] = ()
        self.list = QListWidget()
        self.list.setAccessibleName("Starred documents")
        self.list.setProperty("look", "bare")
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._show_document)
        self.details = details
        empty = EmptyState()
        empty.show_state("Nothing is starred", "Star a result, and it is kept here.")
        self._body = QStackedWidget()
        self._body.addWidget(empty)
        self._body.addWidget(split(self.list, self.details))
        heading = row(label("Starred", "hero"), None, button("‹ Back to search", self.left.emit))
        self.setLayout(column(heading, self._body, spacing=12))

    def load(self, ids: Sequence[str]) -> None:
        self._reader.submit(lambda _: list(filter(None, map(self._library.info, ids))), self._show_documents)

    def _show_documents(self, documents: Sequence[DocumentInfo]) -> None:
        self.list.setCurrentRow(-1)
        self.list.clear()
        self._documents = documents
        self.details.show_nothing()
        self.list.addItems([f"{one_line(each.title)}\n{each.location}" for each in documents])
        self._body.setCurrentIndex(1 if documents else 0)
        self.list.setCurrentRow(0)
        self.list.setFocus()

    def _show_document(self, number: int) -> None:
        if number >= 0:
            self.details.show_document(self._documents[number])
