"""The user's judgments of which documents are relevant to which queries."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal

from ontolens_desktop.search import Search
from ontolens_desktop.session import Session


class Judging(QObject):
    changed = Signal()
    """The judgments, or the query on screen."""

    def __init__(self, session: Session, search: Search) -> None:
        super().__init__(session)
        self.all: Mapping[str, Mapping[str, int]] = {}
        self.has_imported = False
        self._session, self._search = session, search
        session.changed.connect(self.read)  # judgments follow a renamed file
        search.answered.connect(self.changed)
        self.read()

    @property
    def query(self) -> str:
        return self._search.answered_query

    @property
    def grades(self) -> Mapping[str, int]:
        """By document, for the query on screen."""
        return self.all.get(self.query, {})

    def judge(self, document_id: str, grade: int | None) -> None:
        """None takes the judgment back."""
        if query := self.query:
            self._session.write_work(lambda: self._session.library.work.judge(query, document_id, grade))
            self.read()

    def clear_imported(self) -> None:
        self._session.write_work(self._session.library.work.clear_imported_judgments)
        self.read()

    def read(self) -> None:
        work = self._session.library.work
        self._session.read_work(lambda: (work.judgments(), work.has_imported_judgments()), self._take)

    def _take(self, found: tuple[Mapping[str, Mapping[str, int]], bool]) -> None:
        self.all, self.has_imported = found
        self.changed.emit()
