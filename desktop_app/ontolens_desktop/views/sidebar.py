"""The library's sources, the facets of the search, and the user's saved things."""

from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QFrame

from ontolens.results import FacetValue
from ontolens.status import SourceRole
from ontolens_desktop import wording
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.views.library_dialog import Tab
from ontolens_desktop.views.sources import SourceKind, Sources
from ontolens_desktop.widgets.basics import LineLabel, button, column, frame, label, scrolling
from ontolens_desktop.widgets.section import INSET, Entry, Section

_FACET_TITLES = {"concept": "Narrow by concept", "type": "File type", "folder": "Folder", "date": "Date"}
_FEW_VALUES = 5


class Sidebar(QFrame):
    starred_wanted = Signal()
    saved_wanted = Signal()
    corrections_wanted = Signal()
    concepts_wanted = Signal()

    def __init__(self, session: Session, search: Search, sources: Sources) -> None:
        super().__init__()
        self.setProperty("look", "sidebar")
        self.setFixedWidth(228)
        self._session, self._search, self._sources = session, search, sources
        self._facet_values: Mapping[str, Sequence[FacetValue]] = {}
        self._unfolded: set[str] = set()
        self.name = LineLabel(look="heading")
        self.name.setContentsMargins(INSET + 9, 0, INSET, 0)
        self.sources = {
            SourceKind.ONTOLOGY: Section("Ontology"),
            SourceKind.DOCUMENTS: Section("Documents"),
            SourceKind.REFERENCES: Section("Reference documents"),
        }
        self.self_referenced = label(look="muted", wrap=True)
        self.self_referenced.setContentsMargins(INSET, 2, INSET, 0)
        self.facets = {field: Section(title) for field, title in _FACET_TITLES.items()}
        self.saved = Section("Saved")
        self.offline = button("", sources.show, "warning")
        self.unsearchable = button("", sources.show_unsearchable, "warning")
        ontology, documents, references = self.sources.values()
        listed = (ontology, documents, column(references, self.self_referenced, spacing=0), self.saved)
        self.narrowing = frame(column(*self.facets.values(), spacing=16))
        sections = column(*listed, self.narrowing, None, spacing=16, margins=(9, 4, 9, 4))
        self.foot = column(self.offline, self.unsearchable, spacing=6, margins=(12, 0, 12, 0))
        self.setLayout(column(self.name, scrolling(sections), self.foot, spacing=10, margins=(0, 18, 0, 12)))
        session.changed.connect(self._show_status)
        search.facets_arrived.connect(self._show_facets)
        self._show_status()

    def kind_at(self, point: QPoint) -> SourceKind | None:
        """The kind of source that is listed at a point on the screen."""
        for kind, section in self.sources.items():
            if section.rect().adjusted(-9, -8, 9, 8).contains(section.mapFromGlobal(point)):
                return kind
        return None

    def show_saved(self, stars: int, searches: int, corrections: int) -> None:
        self.saved.show_entries(
            [
                Entry("Starred", f"{stars:,}", self.starred_wanted.emit),
                Entry("Saved searches", f"{searches:,}", self.saved_wanted.emit),
                *[Entry("Corrections", f"{corrections:,}", self.corrections_wanted.emit)] * bool(corrections),
            ]
        )

    def _show_status(self) -> None:
        status, sources = self._session.status, self._sources
        self.name.setText(status.name)
        concepts = f"{status.concepts:,}" if len(status.ontologies) == 1 else ""
        report = partial(sources.show, Tab.ONTOLOGY)
        entries = {kind: list[Entry]() for kind in SourceKind}
        entries[SourceKind.ONTOLOGY] += [
            Entry(Path(path).name, concepts, report, path) for path in status.ontologies
        ]
        if missing := status.ontology.missing_imports:
            entries[SourceKind.ONTOLOGY].append(Entry("Missing imports", f"{len(missing):,}", report))
        if status.concepts:
            entries[SourceKind.ONTOLOGY].append(
                Entry("Browse concepts…", "", self.concepts_wanted.emit, is_link=True)
            )
        for source in status.sources:
            kind = SourceKind.DOCUMENTS if source.role is SourceRole.DOCUMENTS else SourceKind.REFERENCES
            figure = "offline" if source.offline else f"{source.documents:,}"
            entries[kind].append(
                Entry(Path(source.path).name or source.path, figure, sources.show, source.path)
            )
        for kind, section in self.sources.items():
            name = "Add ontology…" if kind is SourceKind.ONTOLOGY else "Add folder…"
            adding = Entry(name, "", partial(sources.choose, kind), kind.invitation, is_link=True)
            section.show_entries([*entries[kind], adding])
        self.self_referenced.setText(wording.reference_set(status))
        self.self_referenced.setVisible(status.self_referenced and status.documents > 0)
        self.offline.setText(f"{wording.count(len(status.offline), 'source')} offline  ›")
        self.offline.setVisible(bool(status.offline))
        self.unsearchable.setText(f"{wording.count(len(status.unsearchable), 'file')} not searchable  ›")
        self.unsearchable.setVisible(bool(status.unsearchable))

    def _show_facets(self, facets: Mapping[str, Sequence[FacetValue]]) -> None:
        self._facet_values = facets
        search = self._search
        for field, section in self.facets.items():
            entries = [
                Entry(
                    value.label,
                    f"{value.count:,}",
                    partial(search.toggle_filter, value.filter, value.label),
                    chosen=value.filter in search.options.filters,
                )
                for value in facets.get(field, ())
            ]
            if len(entries) > _FEW_VALUES + 1:
                unfolded = field in self._unfolded
                fold = Entry("Fewer" if unfolded else "More…", "", partial(self._fold, field), is_link=True)
                entries = [*(entries if unfolded else entries[:_FEW_VALUES]), fold]
            section.show_entries(entries)

    def _fold(self, field: str) -> None:
        self._unfolded ^= {field}
        self._show_facets(self._facet_values)
