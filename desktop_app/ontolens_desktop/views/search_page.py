"""The search box and all that answers it."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from ontolens_desktop import demo, theme, wording
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.views.cards import SHOWN, Cards
from ontolens_desktop.views.chips import Chips
from ontolens_desktop.views.details import Details
from ontolens_desktop.views.empty_state import EmptyState
from ontolens_desktop.views.interpretations import InterpretationsDialog
from ontolens_desktop.views.notices import Notices
from ontolens_desktop.views.query_box import QueryBox
from ontolens_desktop.views.rankers import ranker_choice, unready
from ontolens_desktop.views.result_list import ResultList
from ontolens_desktop.views.sources import SourceKind, Sources
from ontolens_desktop.views.syntax_help import show_syntax_help
from ontolens_desktop.views.tuning import Tuning
from ontolens_desktop.widgets.basics import button, column, frame, row


def split(listing: QWidget, details: Details) -> QSplitter:
    splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
    panel = frame(column(listing, margins=(5, 5, 5, 5)), "panel")
    panel.setMinimumWidth(340)
    splitter.addWidget(panel)
    splitter.addWidget(details)
    splitter.setSizes([6100, 3900])
    return splitter


class SearchPage(QWidget):
    tour_wanted = Signal()

    def __init__(self, session: Session, search: Search, sources: Sources, details: Details) -> None:
        super().__init__()
        self._session, self._search, self._sources = session, search, sources
        self._demo = demo.description() if demo.is_demo(session.library) else None
        self.box = QueryBox(session, search)
        self.ranker = ranker_choice(session.library, "Ranker", search.options.ranker, "Ranker: ")
        self.ranker.setFixedWidth(190)
        self.ranker.currentIndexChanged.connect(lambda: search.steer(ranker=self.ranker.currentData()))
        self.tuning = Tuning(search)
        self.tuning.hide()
        self.tune = button("Tune", tip="Change how relevance and importance are weighed")
        self.tune.setIcon(theme.icon("tune"))
        self.tune.setCheckable(True)
        self.tune.toggled.connect(self.tuning.setVisible)
        for control in (self.box, self.ranker, self.tune):
            control.setFixedHeight(42)
        self.chips = Chips(search)
        self.more = button("", self.show_interpretations, "link")
        self.more.setFixedHeight(25)
        understood = row(self.chips)
        understood.setStretch(0, 1)
        understood.addWidget(self.more, alignment=Qt.AlignmentFlag.AlignTop)
        self._understood = frame(understood)
        self.notices = Notices(search)
        self.cards = Cards(search)
        self.results = ResultList(search)
        self.details = details
        self.splitter = split(self.results, self.details)
        self.empty = EmptyState()
        self._body = QStackedWidget()
        self._body.addWidget(self.empty)
        self._body.addWidget(self.splitter)
        asking = row(self.box, self.ranker, self.tune)
        layout = column(asking, self.tuning, self._understood, self.notices, self.cards, spacing=10)
        layout.addWidget(self._body, stretch=1)
        self.setLayout(layout)

        self.box.left_downwards.connect(self.results.setFocus)
        self.box.help_wanted.connect(lambda: show_syntax_help(self))
        self.notices.suggestion_taken.connect(self.box.ask)
        self.notices.ontology_wanted.connect(lambda: sources.choose(SourceKind.ONTOLOGY))
        self.notices.unsearchable_wanted.connect(sources.show_unsearchable)
        self.cards.enlarged.connect(self.show_interpretations)
        self.results.chosen.connect(self.details.show_document)
        self.results.chosen.connect(self.cards.mark_supported)
        self.results.clicked.connect(search.remember)
        self.results.doubleClicked.connect(self.details.open_file)
        self.results.entered_by_key.connect(self.details.open_file)
        search.answered.connect(self._show_answer)
        session.activity_changed.connect(self._show_empty_state)
        self._show_answer()

    def show_interpretations(self, key: str = "") -> None:
        if self._search.result.interpretations:
            InterpretationsDialog(self, self._search, key).open()

    def _show_answer(self) -> None:
        result = self._search.result
        hidden = len(result.interpretations) - SHOWN
        if not self.cards.are_telling:
            more = wording.count(len(result.interpretations), "interpretation")
        else:
            more = wording.count(hidden, "more interpretation") if hidden > 0 else "Open large"
        self.more.setText(f"{more}  ›")
        self.more.setVisible(bool(result.interpretations))
        self._understood.setVisible(self.chips.has_any or bool(result.interpretations))
        self._body.setCurrentWidget(self.splitter if result.total else self.empty)
        if not result.total:
            self.details.show_nothing()
        self._show_empty_state()

    def _show_empty_state(self) -> None:
        if self._search.result.total:
            return
        status, show = self._session.status, self.empty.show_state
        if not status.documents and self._session.progress:
            show("Building the library", "You can search as soon as the first documents are in.")
        elif not status.documents:
            adding = [button(kind.invitation, partial(self._sources.choose, kind)) for kind in SourceKind]
            lead = (
                "Drop a folder of documents here. Add an ontology, and Ontolens shows what each query "
                "could mean. Add reference documents, and those that are most written about come first."
            )
            show(
                "Add something to search",
                lead,
                adding,
                "Your files are only read, and never leave this computer.",
            )
        elif self._search.awaited_ranker:
            show(*unready(self, self._search.preparation, self._search.awaited_ranker))
        elif self._search.result_like:
            show("Nothing similar", "No other document shares its telling words.")
        elif self._search.result.query.strip():
            options = self._search.options
            narrowed = options.filters or options.only or options.ruled_out
            show(
                "No results",
                "Undo a choice above to widen the search." if narrowed else "Try other words, or fewer.",
            )
        else:
            examples = (
                self._demo.examples if self._demo else dict.fromkeys(self.box.history[:6], "A recent search")
            )
            chips = [
                button(query, partial(self.box.ask, query), "example", tip) for query, tip in examples.items()
            ]
            if self._demo:
                chips.append(button("Take the tour", self.tour_wanted.emit, "invitation"))
            lead = f"Search {wording.count(status.documents, 'document')}"
            if status.concepts:
                lead += f" with the help of {wording.count(status.concepts, 'concept')}"
            lead += ". Type above, or try one of these." if chips else "."
            show("What are you looking for?", lead, chips, self._demo.notice if self._demo else "")
