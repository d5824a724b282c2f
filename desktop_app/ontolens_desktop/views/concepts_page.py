"""The ontology browser: a tree, and the names and neighbours of one concept."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QSplitter, QStackedWidget, QWidget

from ontolens.browsing import ConceptDetails
from ontolens.results import Concept
from ontolens_desktop import wording
from ontolens_desktop.graphs.view import ZoomView
from ontolens_desktop.session import Session
from ontolens_desktop.views.concept_tree import ConceptTree
from ontolens_desktop.views.empty_state import EmptyState
from ontolens_desktop.views.sources import SourceKind, Sources
from ontolens_desktop.widgets.basics import (
    LineLabel,
    add_action,
    button,
    column,
    frame,
    label,
    menu_below,
    row,
)
from ontolens_desktop.widgets.text import caption, shortened, tooltip


class ConceptsPage(QWidget):
    search_wanted = Signal(object)
    """With the concept's details."""

    def __init__(self, session: Session, sources: Sources) -> None:
        super().__init__()
        self._session = session
        self._reader = session.new_worker()
        self._listed_for: object = None
        self.details: ConceptDetails | None = None
        self.box = QLineEdit(placeholderText="Find a concept by name")
        self.box.setAccessibleName("Find a concept")
        self.box.setAcceptDrops(False)
        self.tree = ConceptTree(session)
        left = frame(column(self.box, self.tree, spacing=4, margins=(8, 8, 8, 8)), "panel")
        left.setMinimumWidth(280)

        self.title, self.facts = LineLabel(look="heading"), LineLabel(look="muted")
        self.names = label(wrap=True)
        self.search = button("Search for it", self._search, "primary")
        self.related = button(
            "Go to a neighbour…", lambda: menu_below(self.related, self._list_related), "link"
        )
        self.graph = graph = ZoomView("Neighbourhood of the concept", magnify=1.25)
        head = row(column(self.title, self.facts, spacing=2), self.search)
        head.setStretch(0, 1)
        foot = row(self.related, None, *graph.zoom_buttons())
        self._about = frame(column(head, self.names, graph, foot))
        self._about.hide()
        right = frame(column(self._about, margins=(18, 14, 14, 10)), "panel")
        splitter = QSplitter(childrenCollapsible=False, handleWidth=10)
        splitter.addWidget(left)
        splitter.addWidget(right)
        splitter.setSizes([4000, 6000])

        empty = EmptyState()
        adding = button(SourceKind.ONTOLOGY.invitation, partial(sources.choose, SourceKind.ONTOLOGY))
        lead = "An ontology names the things that your documents are about, and says how they are related."
        empty.show_state("This library has no ontology", lead, [adding])
        self._body = QStackedWidget()
        self._body.addWidget(empty)
        self._body.addWidget(splitter)
        self.setLayout(column(self._body))

        self.box.textChanged.connect(self.tree.show_concepts)
        self.box.returnPressed.connect(self.tree.setFocus)
        self.tree.chosen.connect(self.show_concept)
        self.tree.search_wanted.connect(self._search_for)
        graph.node_clicked.connect(self.show_concept)
        session.changed.connect(self._follow_library)

    def show_concept(self, iri: str) -> None:
        self._reader.submit(lambda _: self._session.library.concepts.details(iri), self._show)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_library()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.box.hasFocus():
            self.tree.setFocus()
        else:
            super().keyPressEvent(event)

    def _follow_library(self) -> None:
        status = self._session.status
        self._body.setCurrentIndex(int(bool(status.concepts)))
        if self.isVisible() and status.concepts and self._listed_for != (status.ontology, status.documents):
            self._listed_for = (status.ontology, status.documents)
            self.tree.show_concepts(self.box.text())

    def _show(self, details: ConceptDetails) -> None:
        self.details, entry = details, details.entry
        self.title.setText(entry.concept.label)
        facts = [entry.concept.category, f"in {wording.count(entry.documents or 0, 'document')}"]
        facts += [f"{entry.children:,} directly under it"] * entry.has_children
        self.facts.setText(" · ".join(facts))
        self.facts.setToolTip(tooltip(entry.concept.iri))
        others = details.names[1:]
        self.names.setText(shortened(f"Also called: {' · '.join(others)}", 260))
        self.names.setToolTip(tooltip("\n".join(others[:40])))
        self.names.setVisible(bool(others))
        self.related.setVisible(bool(details.parents or details.relations))
        self._about.show()
        self.graph.show_diagram(details.diagram, centre=entry.concept.iri)

    def _search(self) -> None:
        if self.details:
            self.search_wanted.emit(self.details)

    def _search_for(self, iri: str) -> None:
        self._reader.submit(lambda _: self._session.library.concepts.details(iri), self._show_and_search)

    def _show_and_search(self, details: ConceptDetails) -> None:
        self._show(details)
        self._search()

    def _list_related(self, menu: QMenu) -> None:
        def offer(name: str, concepts: Sequence[Concept], total: int) -> None:
            branch = menu.addMenu(caption(f"{name} ({total:,})"))
            for concept in concepts:
                add_action(branch, concept.label, partial(self.show_concept, concept.iri))

        assert self.details is not None
        name = shortened(self.details.entry.concept.label, 24)
        if parents := self.details.parents:
            offer(f"Above {name}", parents[:20], len(parents))
        for each in self.details.relations:
            statement = f"{name} · {each.label} …" if each.is_outgoing else f"… {each.label} · {name}"
            offer(statement, each.first, each.total)
