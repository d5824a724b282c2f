"""The selected document: why it ranks, its text, its references, and what can be done with it."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QFrame, QMenu, QPlainTextEdit, QStackedWidget

from ontolens import Monitor, SearchOptions
from ontolens.results import DocumentInfo, Hit, Reference
from ontolens_desktop.judging import Judging
from ontolens_desktop.models.passages import Passages
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.views.corrections import Corrections
from ontolens_desktop.views.pdf_page import PdfPage
from ontolens_desktop.views.preview import PreviewPage
from ontolens_desktop.views.references import ReferencesPage, show_reference
from ontolens_desktop.views.verdict import Verdict
from ontolens_desktop.views.why import WhyPage
from ontolens_desktop.widgets.basics import LineLabel, add_action, button, column, label, row, tab_bar
from ontolens_desktop.widgets.text import shortened, tooltip

WHY, PREVIEW, REFERENCES = range(3)


class Details(QFrame):
    def __init__(self, session: Session, search: Search, judging: Judging, corrections: Corrections) -> None:
        super().__init__()
        self.setProperty("look", "panel")
        self.document: DocumentInfo | None = None
        self._session, self._search, self._corrections = session, search, corrections
        self._reader = session.new_worker()

        self.tabs = tab_bar("About the selected result", "Why this rank", "Preview", "References")
        self.why, self.preview, self.references = WhyPage(), PreviewPage(PdfPage(session)), ReferencesPage()
        pages = QStackedWidget()
        for page in (self.why, self.preview, self.references):
            pages.addWidget(page)
        self.tabs.currentChanged.connect(pages.setCurrentIndex)
        self.tabs.currentChanged.connect(self._read_page)

        self.references.opened.connect(self._read_reference)
        self.references.rejected.connect(corrections.unlink)
        self.references.move_wanted.connect(corrections.move)
        self.preview.offer_corrections()
        self.preview.concept_rejected.connect(
            lambda concept: self.document and corrections.reject(self.document, concept)
        )
        self.preview.name_chosen.connect(corrections.add_name)

        self.title = label(look="heading", wrap=True)
        self.facts = LineLabel(look="muted")
        self.note = QPlainTextEdit()
        self.note.setAccessibleName("Your note")
        self.note.setPlaceholderText("Your note. It is saved as you type.")
        self.note.setTabChangesFocus(True)
        self.note.setFixedHeight(60)
        self.note.hide()
        self.note.textChanged.connect(self._save_note)
        self.star = button("Star", self._save_star)
        self.star.setCheckable(True)
        self.star.toggled.connect(lambda starred: self.star.setText("★ Star" if starred else "Star"))
        self.verdict = Verdict(judging)
        more = button("More", look="menu")
        more.setMenu(self._more_menu())
        similar = button("Similar", self.find_similar, tip="Find the documents that are most like this one")
        actions = row(button("Open", self.open_file), similar, self.star, more, None, self.verdict, spacing=5)
        head = column(self.tabs, self.title, self.facts, spacing=1)
        self.setLayout(column(head, pages, self.note, actions, margins=(16, 9, 12, 12)))

    def show_document(self, document: DocumentInfo) -> None:
        """A document that is not a hit has only its text to show."""
        is_another = self.document is None or self.document.id != document.id
        self.document = document
        self.title.setText(shortened(document.title, 64))
        self.title.setToolTip(tooltip(document.title))
        copies = document.copies if isinstance(document, Hit) else ()
        facts = (document.kind, document.author, str(document.date or ""), document.location)
        self.facts.setText(" · ".join(filter(None, facts)))
        self.facts.setToolTip(tooltip("\n".join((document.path, *(f"Copy: {copy}" for copy in copies[:20])))))
        if isinstance(document, Hit):
            self.why.show_hit(document, self._search.result)
            self.tabs.setTabText(REFERENCES, f"References ({len(document.references):,})")
        else:
            self.tabs.setCurrentIndex(PREVIEW)
        for tab in (WHY, REFERENCES):
            self.tabs.setTabVisible(tab, isinstance(document, Hit))
        self.verdict.show_for(document.id if isinstance(document, Hit) else None)
        if is_another:
            self.preview.clear()
            self.references.show_references(None)
            self._read_work(document.id)
        self._read_page()

    def show_nothing(self) -> None:
        """So that no shortcut acts on a document that is out of sight."""
        self.document = None
        self.verdict.show_for(None)

    def open_file(self) -> None:
        if self.document:
            self._open(Path(self.document.path))

    def show_in_folder(self) -> None:
        if self.document:
            self._open(Path(self.document.path).parent)

    def find_similar(self) -> None:
        if self.document:
            self._search.find_similar(self.document)

    def reject_concept(self) -> None:
        if self.document:
            self._corrections.choose_rejection(self.document)

    def write_note(self) -> None:
        self.note.show()
        self.note.setFocus()

    def step_to_match(self, by: int) -> None:
        if self.tabs.currentIndex() == PREVIEW:
            self.preview.step(by)
        self.tabs.setCurrentIndex(PREVIEW)

    def showEvent(self, event: QShowEvent) -> None:
        if self.document:  # another panel may have changed its star or its note
            self._read_work(self.document.id)

    def _more_menu(self) -> QMenu:
        menu = QMenu(self)
        add_action(menu, "Show in folder", self.show_in_folder)
        add_action(menu, "Write a note", self.write_note)
        menu.addSeparator()
        add_action(menu, "Reject a concept…", self.reject_concept)
        naming = add_action(
            menu,
            "Use the selected words as a concept’s name…",
            lambda: self._corrections.add_name(self.preview.selection),
        )
        menu.aboutToShow.connect(lambda: naming.setEnabled(bool(self.preview.selection)))
        return menu

    def _open(self, path: Path) -> None:
        self._search.remember()
        if not path.exists():
            self._session.failed.emit(f"{path} is not there. It has been moved, or its drive is offline.")
        elif not QDesktopServices.openUrl(QUrl.fromLocalFile(path)):
            self._session.failed.emit(f"No program on this computer is set to open {path}.")

    def _read_page(self) -> None:
        if self.document is None:
            return
        library, id_ = self._session.library, self.document.id
        query, options = self._search.answered_query, self._search.result_options
        if self.tabs.currentIndex() == PREVIEW:
            self._reader.submit(
                lambda monitor: Passages(library.preview(id_, query, options, monitor)),
                self.preview.show_passages,
            )
        elif self.tabs.currentIndex() == REFERENCES:
            self._reader.submit(lambda _: library.references(id_), self.references.show_references)
        else:
            self._reader.cancel()

    def _read_reference(self, reference: Reference) -> None:
        library, query = self._session.library, self.document.title if self.document else ""

        def read(monitor: Monitor) -> Passages:
            options = SearchOptions(plain=True)
            return Passages(library.preview(reference.id, query, options, monitor, is_reference=True))

        self._reader.submit(
            read, lambda text: show_reference(self, text, lambda: self._open(Path(reference.path)))
        )

    def _read_work(self, id_: str) -> None:
        work = self._session.library.work
        self.note.setReadOnly(True)  # until it holds this document's note, so that typing can't replace that

        def show(found: tuple[bool, str]) -> None:
            if self.document and self.document.id == id_:
                starred, note = found
                self.star.setChecked(starred)
                with QSignalBlocker(self.note):
                    self.note.setPlainText(note)
                self.note.setReadOnly(False)
                self.note.setVisible(bool(note) or self.note.hasFocus())

        self._session.read_work(lambda: (work.is_starred(id_), work.note(id_)), show)

    def _save_star(self) -> None:
        if document := self.document:
            starred = self.star.isChecked()
            self._session.write_work(lambda: self._session.library.work.star(document.id, starred))

    def _save_note(self) -> None:
        if document := self.document:
            note = self.note.toPlainText()
            self._session.write_work(lambda: self._session.library.work.set_note(document.id, note))
