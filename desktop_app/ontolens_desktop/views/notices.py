"""What the engine has to say about a search, with a way to act on each point."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ontolens.results import NoticeKind
from ontolens_desktop.search import Search
from ontolens_desktop.widgets.banner import Choice, banner
from ontolens_desktop.widgets.basics import column, empty_out
from ontolens_desktop.widgets.text import shortened


class Notices(QWidget):
    suggestion_taken = Signal(str)
    ontology_wanted = Signal()
    unsearchable_wanted = Signal()

    def __init__(self, search: Search) -> None:
        super().__init__()
        self._search = search
        self._shown: object = None
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.hide()
        search.answered.connect(self._show_answer)

    def _show_answer(self) -> None:
        search, result = self._search, self._search.result
        notices = [notice for notice in result.notices if result.query.strip()]
        if (content := (notices, result.suggestion, search.refusal, search.result_like)) == self._shown:
            return
        self._shown = content
        remedies: dict[NoticeKind, list[Choice]] = {
            NoticeKind.TRY_PLAIN: [("Search as plain words", lambda: search.steer(plain=True))],
            NoticeKind.NO_ONTOLOGY: [("Add an ontology…", self.ontology_wanted.emit)],
            NoticeKind.UNSEARCHABLE: [("See the files", self.unsearchable_wanted.emit)],
        }
        empty_out(self._column)
        if like := search.result_like:
            back = ("Back to the search", lambda: search.find_similar(None))
            self._column.addWidget(banner(f"Documents similar to “{shortened(like.title, 90)}”", back))
        if search.refusal:
            self._column.addWidget(banner(search.refusal, look="problem"))
        if suggestion := result.suggestion:
            offer = banner(
                "Did you mean", (suggestion, lambda: self.suggestion_taken.emit(suggestion)), inline=True
            )
            self._column.addWidget(offer)
        for kind, text in notices:
            self._column.addWidget(banner(text, *remedies.get(kind, ())))
        self.setVisible(self._column.count() > 0)
