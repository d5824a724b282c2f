"""What a caller can ask of a library's ontology."""

from dataclasses import dataclass
from typing import NamedTuple

from ontolens.browsing.neighbourhood import neighbourhood
from ontolens.browsing.outline import GROUPS, Entry, Outline, Page
from ontolens.damage import reads_index
from ontolens.diagram import Drawable
from ontolens.errors import QueryError
from ontolens.library_folder import LibraryFolder
from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, UP, is_forward
from ontolens.ontology.model import Kind
from ontolens.options import Filter, SearchOptions
from ontolens.results import Concept
from ontolens.semantics.diagrams import EXAMPLES
from ontolens.store.snapshot import Snapshot
from ontolens.text.tokens import words_of

PAGE_SIZE = 200


class Related(NamedTuple):
    """The concepts that one relation joins to a concept, in one direction."""

    label: str
    is_outgoing: bool
    """True where it reads "this concept, label, the others", and False the other way round."""
    total: int
    first: tuple[Concept, ...]
    """The best connected."""


@dataclass(frozen=True, slots=True)
class ConceptDetails(Drawable):
    """Its diagram is the neighbourhood: at most `MOST_NEIGHBOURS` edges, shared among the relations."""

    entry: Entry
    names: tuple[str, ...]
    parents: tuple[Concept, ...]
    relations: tuple[Related, ...]
    query: str
    options: SearchOptions
    """With `query`, they search for this concept and no other of its name."""


class ConceptBrowser:
    """Any thread may call. A library with no ontology has an empty tree."""

    def __init__(self, folder: LibraryFolder) -> None:
        self._folder = folder
        self._kept: Outline | None = None

    @reads_index
    def roots(self, offset: int = 0, count: int = PAGE_SIZE) -> Page:
        """Every concept is under one of them. The last are groups, for what has no class."""
        snapshot, outline = self._open()
        if not outline:
            return Page((), 0)
        groups = [Entry(GROUPS[kind], len(it), None) for kind, it in outline.grouped.items() if len(it)]
        entries, total = outline.page(None, offset, count, snapshot)
        entries += tuple(groups[max(offset - total, 0) : max(offset + count - total, 0)])
        return Page(entries, total + len(groups))

    @reads_index
    def children(self, iri: str, offset: int = 0, count: int = PAGE_SIZE) -> Page:
        """Classes and topics by name, and then individuals. No concept is ever under itself."""
        snapshot, outline = self._open_for(iri)
        return outline.page(iri, offset, count, snapshot)

    @reads_index
    def path(self, iri: str) -> tuple[Concept, ...]:
        """From a root down to the concept."""
        outline = self._open_for(iri)[1]
        climb = [outline.find(iri)]
        while len(parents := outline.parents_of(climb[-1])):
            climb.append(parents.item(0))
        group = GROUPS.get(Kind(outline.ontology.graph.kinds.item(climb[0])))
        heading = [group] if group and len(climb) == 1 and not outline.child_count(climb[0]) else []
        return (*heading, *map(outline.ontology.describe, reversed(climb)))

    @reads_index
    def search(self, text: str, count: int = 50) -> tuple[Entry, ...]:
        """Whole names come first, then names that start with the text, then names that hold it."""
        snapshot, outline = self._open()
        if not outline or not text.strip():
            return ()
        found: dict[int, None] = {}
        for concept in outline.named(text):
            if len(found) >= count:
                break
            found[concept] = None
        return tuple(outline.entry(it, snapshot) for it in found)

    @reads_index
    def details(self, iri: str) -> ConceptDetails:
        snapshot, outline = self._open_for(iri)
        ontology, concept = outline.ontology, outline.find(iri)
        graph = ontology.graph
        fans = {it: n for it, n in graph.fans(concept, graph.all_steps).items() if it >= FIRST_RELATION_STEP}
        around = {UP: graph.parents_of(concept), DOWN: graph.children_of(concept)}
        around |= {step: graph.neighbours(concept, step) for step in fans}
        leading = {step: it[outline.best_connected(it, EXAMPLES)].tolist() for step, it in around.items()}
        relations = tuple(
            Related(
                graph.relations[graph.relation_of(step)].label,
                is_forward(step),
                total,
                tuple(map(ontology.describe, leading[step])),
            )
            for step, total in fans.items()
        )
        label = graph.labels[concept]
        if words_of(label):
            query, options = label, SearchOptions(plain=True, senses=((label, iri),))
        else:
            query, options = "", SearchOptions(filters=(Filter("concept", iri),))
        return ConceptDetails(
            neighbourhood(concept, leading, graph),
            outline.entry(concept, snapshot),
            tuple(dict.fromkeys([label, *ontology.lexicon.names_of(concept)])),
            tuple(map(ontology.describe, around[UP].tolist())),
            relations,
            query,
            options,
        )

    def close(self) -> None:
        self._kept = None

    def _open(self) -> tuple[Snapshot, Outline | None]:
        snapshot, outline = self._folder.current()[0], self._kept
        if not snapshot.ontology:
            outline = None
        elif not outline or outline.file_name != snapshot.commit.ontology:
            outline = Outline(snapshot.ontology, snapshot.commit.ontology)
        self._kept = outline
        return snapshot, outline

    def _open_for(self, iri: str) -> tuple[Snapshot, Outline]:
        snapshot, outline = self._open()
        if not outline:
            raise QueryError(f"This library has no ontology, and so no concept {iri}.")
        return snapshot, outline
