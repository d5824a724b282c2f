"""The user's corrections of the machine: making them, seeing them and undoing them."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from ontolens import Library, Monitor, SearchOptions
from ontolens.errors import LibraryError, QueryError
from ontolens.results import Concept, DocumentInfo
from ontolens_desktop import wording
from ontolens_desktop.models.table import TextTable, table_view
from ontolens_desktop.session import Session
from ontolens_desktop.widgets.basics import Dialog, button, column, label, row
from ontolens_desktop.widgets.picker import Found, Picker
from ontolens_desktop.widgets.text import shortened

_MOST_CHOICES = 50


class Corrections:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session, self._library = parent, session, session.library
        self._finder = session.new_worker()

    def show(self) -> None:
        CorrectionsDialog(self._parent, self._session).open()

    def reject(self, document: DocumentInfo, concept: Concept) -> None:
        self._session.correct(partial(self._library.work.reject_concept, document.id, concept.iri))

    def choose_rejection(self, document: DocumentInfo) -> None:
        @cache
        def mentioned() -> list[Concept]:
            marks = self._library.preview(document.id).highlights
            return sorted(
                {mark.concept for mark in marks if mark.concept}, key=lambda it: it.label.casefold()
            )

        def find(text: str, _: Monitor) -> Found:
            return _named([it for it in mentioned() if text.strip().casefold() in it.label.casefold()])

        question = f"Which concept was wrongly found in {_quoted(document.title)}?"
        Picker(self._parent, self._finder, question, "Reject", find, partial(self.reject, document)).open()

    def add_name(self, name: str) -> None:
        def find(text: str, _: Monitor) -> Found:
            return _named([it.concept for it in self._library.concepts.search(text or name, _MOST_CHOICES)])

        def add(concept: Concept) -> None:
            self._session.correct(partial(self._library.work.add_name, concept.iri, name))

        question = f"Which concept is also called {_quoted(name)}?"
        Picker(self._parent, self._finder, question, "Add the name", find, add).open()

    def unlink(self, reference: DocumentInfo) -> None:
        self._link(reference, None)

    def move(self, reference: DocumentInfo) -> None:
        def find(text: str, monitor: Monitor) -> Found:
            options = SearchOptions(ranker="bm25", top=_MOST_CHOICES, plain=True)
            hits = self._library.search(text or reference.title, options, monitor).hits
            return [(f"{hit.title} · {hit.location}", hit.id) for hit in hits if hit.id != reference.id]

        question = f"Which document is {_quoted(reference.title)} about?"
        Picker(self._parent, self._finder, question, "Move", find, partial(self._link, reference)).open()

    def _link(self, reference: DocumentInfo, document_id: str | None) -> None:
        self._session.correct(partial(self._library.work.move_link, reference.id, document_id))


class Correction(NamedTuple):
    kind: str
    sentence: str
    undo: Callable[[], None]


class CorrectionsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Your corrections", 820, 420)
        self._session = session
        self._corrections: Sequence[Correction] = ()
        self.table = TextTable(self, "Correction", "What you said")
        self.list = table_view("Your corrections", self.table, (150, 0))
        self.undo = button("Undo", self._undo)
        self.undo.setEnabled(False)
        how = "Right-click in Preview to reject a concept or add a name. Links are under References."
        actions = row(self.undo, None, button("Close", self.accept, "primary"))
        self.setLayout(
            column(label(how, "muted", wrap=True), self.list, actions, spacing=12, margins=(18, 14, 18, 16))
        )
        self._reader = session.new_worker()
        self.finished.connect(self._reader.close)
        session.work_changed.connect(self._read)
        self._read()

    def _read(self) -> None:
        self._reader.submit(lambda _: _corrections_of(self._session.library), self._show)

    def _show(self, corrections: Sequence[Correction]) -> None:
        self._corrections = corrections
        self.table.set_rows([(each.kind, each.sentence) for each in corrections])
        self.list.setCurrentIndex(self.table.index(0, 0))
        self.undo.setEnabled(bool(corrections))

    def _undo(self) -> None:
        self._session.correct(self._corrections[self.list.currentIndex().row()].undo)


def _corrections_of(library: Library) -> list[Correction]:
    """A concept or a document that has gone is called by its id."""
    work = library.work

    def concept(iri: str) -> str:
        try:
            return _quoted(library.concepts.path(iri)[-1].label)
        except QueryError:
            return iri

    def document(id_: str) -> str:
        return _quoted(info.title) if (info := library.info(id_)) else id_

    def reference(id_: str) -> str:
        try:
            return _quoted(library.preview(id_, is_reference=True).title)
        except LibraryError:
            return id_

    rejected = [
        Correction(
            "Rejected concept",
            f"{document(id_)} does not mention {concept(iri)}",
            partial(work.reject_concept, id_, iri, False),
        )
        for id_, iri in work.rejected_concepts()
    ]
    named = [
        Correction(
            "Added name", f"{concept(iri)} is also called “{name}”", partial(work.remove_name, iri, name)
        )
        for iri, name in work.added_names()
    ]
    moved = [
        Correction(
            "Moved link" if target else "Rejected link",
            f"{reference(id_)} is about {document(target) if target else 'none of the documents'}",
            partial(work.restore_link, id_),
        )
        for id_, target in work.moved_links().items()
    ]
    return [*rejected, *named, *moved]


def _named(concepts: Sequence[Concept]) -> Found:
    return [(wording.concept(each), each) for each in concepts]


def _quoted(text: str) -> str:
    return f"“{shortened(text, 60)}”"
