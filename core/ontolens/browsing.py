"""The ontology as a user browses it: a tree in pages, a search by name, and each concept's details."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints, Mask, group_offsets, spread
from ontolens.diagram import Diagram, Drawable
from ontolens.errors import QueryError
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, UP, is_forward
from ontolens.ontology.model import Kind
from ontolens.options import Filter, SearchOptions
from ontolens.results import Concept
from ontolens.semantics.diagrams import EXAMPLES, evidence_diagram
from ontolens.semantics.tree import Tree
from ontolens.store.snapshot import Snapshot
from ontolens.text.tokens import fold, words_of

PAGE_SIZE = 200
MOST_NEIGHBOURS = 12
_MOST_CHECKED_NAMES = 5000
_MOST_SORTED_EXACTLY = 5000
_SORTED_BYTES = 24
_GROUPS = {
    Kind.INDIVIDUAL: Concept("urn:ontolens:group:unclassified", "Without a class", "group", False),
    Kind.VALUE: Concept("urn:ontolens:group:values", "Values", "group", False),
}


class Entry(NamedTuple):
    """A row of the tree."""

    concept: Concept
    children: int
    documents: int | None
    """Those that mention it or anything under it. None for a group, which is a heading and no concept."""

    @property
    def has_children(self) -> bool:
        return self.children > 0


class Page(NamedTuple):
    entries: tuple[Entry, ...]
    total: int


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

    def __init__(self, snapshot: Callable[[], Snapshot]) -> None:
        self._snapshot = snapshot
        self._kept: _Outline | None = None

    def roots(self, offset: int = 0, count: int = PAGE_SIZE) -> Page:
        """Every concept is under one of them. The last are groups, for what has no class."""
        snapshot, outline = self._open()
        if not outline:
            return Page((), 0)
        groups = [Entry(_GROUPS[kind], len(it), None) for kind, it in outline.grouped.items() if len(it)]
        entries, total = outline.page(None, offset, count, snapshot)
        entries += tuple(groups[max(offset - total, 0) : max(offset + count - total, 0)])
        return Page(entries, total + len(groups))

    def children(self, iri: str, offset: int = 0, count: int = PAGE_SIZE) -> Page:
        """Classes and topics by name, and then individuals. No concept is ever under itself."""
        snapshot, outline = self._open_for(iri)
        return outline.page(iri, offset, count, snapshot)

    def path(self, iri: str) -> tuple[Concept, ...]:
        """From a root down to the concept."""
        outline = self._open_for(iri)[1]
        climb = [outline.find(iri)]
        while len(parents := outline.parents_of(climb[-1])):
            climb.append(parents.item(0))
        group = _GROUPS.get(Kind(outline.ontology.graph.kinds.item(climb[0])))
        heading = [group] if group and len(climb) == 1 and not outline.child_count(climb[0]) else []
        return (*heading, *map(outline.ontology.describe, reversed(climb)))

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
            _neighbourhood(concept, leading, ontology),
            outline.entry(concept, snapshot),
            tuple(dict.fromkeys([label, *ontology.lexicon.names_of(concept)])),
            tuple(map(ontology.describe, around[UP].tolist())),
            relations,
            query,
            options,
        )

    def close(self) -> None:
        self._kept = None

    def _open(self) -> tuple[Snapshot, "_Outline | None"]:
        snapshot, outline = self._snapshot(), self._kept
        if not snapshot.ontology:
            outline = None
        elif not outline or outline.file_name != snapshot.commit.ontology:
            outline = _Outline(snapshot.ontology, snapshot.commit.ontology)
        self._kept = outline
        return snapshot, outline

    def _open_for(self, iri: str) -> tuple[Snapshot, "_Outline"]:
        snapshot, outline = self._open()
        if not outline:
            raise QueryError(f"This library has no ontology, and so no concept {iri}.")
        return snapshot, outline


def _neighbourhood(concept: int, leading: dict[int, list[int]], ontology: CompiledOntology) -> Diagram:
    alone = Tree((concept,), ())
    fans = [[(step, it) for it in others if it != concept] for step, others in leading.items()]
    in_turn = islice(filter(None, chain.from_iterable(zip_longest(*fans))), MOST_NEIGHBOURS)
    edges = [(alone.with_variable(0, step), [concept, other]) for step, other in sorted(in_turn)]
    return evidence_diagram([(alone, [concept]), *edges], ontology.graph)


class _Outline:
    """The taxonomy with its cycles cut, and what is worked out once for an ontology."""

    def __init__(self, ontology: CompiledOntology, file_name: str) -> None:
        self.ontology, self.file_name = ontology, file_name
        graph = ontology.graph
        lower, upper = spread(graph.parent_offsets[:-1], graph.parent_offsets[1:])[0], graph.parents
        is_kept = ~_cycle_closers(lower, upper, len(graph))
        self._lower: Ints = lower[is_kept]
        self._upper: Ints = upper[is_kept]
        self._child_offsets = group_offsets(self._upper, len(graph))
        is_top = np.bincount(self._lower, minlength=len(graph)) == 0
        is_alone = is_top & (np.diff(self._child_offsets) == 0)
        self.grouped: dict[Kind, Ints] = {
            kind: (is_alone & (graph.kinds == kind)).nonzero()[0] for kind in _GROUPS
        }
        self._roots: Ints = (is_top & ~(is_alone & np.isin(graph.kinds, list(_GROUPS)))).nonzero()[0]
        self._listed: dict[str | None, Ints] = {}

    def find(self, iri: str) -> int:
        if (concept := self.ontology.graph.find(iri)) is None:
            raise QueryError(f"The ontology has no concept {iri}.")
        return concept

    def parents_of(self, concept: int) -> Ints:
        return self._upper[slice(*self._lower.searchsorted([concept, concept + 1]))]

    def child_count(self, concept: int) -> int:
        return self._child_offsets.item(concept + 1) - self._child_offsets.item(concept)

    def entry(self, concept: int, snapshot: Snapshot) -> Entry:
        documents = len(snapshot.documents.concept_postings(concept).rows)
        return Entry(self.ontology.describe(concept), self.child_count(concept), documents)

    def page(self, parent: str | None, offset: int, count: int, snapshot: Snapshot) -> Page:
        if offset < 0 or count < 0:
            raise QueryError("A page's offset and count can't be negative.")
        if (listed := self._listed.get(parent)) is None:
            listed = self._listed[parent] = self._in_order(self._under(parent))
        return Page(
            tuple(self.entry(it, snapshot) for it in listed[offset : offset + count].tolist()), len(listed)
        )

    def best_connected(self, concepts: Ints, count: int) -> Ints:
        """Indexes of the first so many."""
        offsets = self.ontology.graph.offsets
        keys = (offsets[concepts] - offsets[1:][concepts]) * len(concepts) + np.arange(len(concepts))
        leading = np.argpartition(keys, count)[:count] if len(keys) > count else np.arange(len(keys))
        return leading[keys[leading].argsort()]

    def named(self, text: str) -> Iterator[int]:
        """With repeats."""
        lexicon, words = self.ontology.lexicon, words_of(text)
        if (by_iri := self.ontology.graph.find(text.strip())) is not None:
            yield by_iri
        if words:
            exact = np.array(lexicon.concepts_named(text), np.int64)
            yield from exact[self.best_connected(exact, len(exact))].tolist()
            names = lexicon.starting_with(words)
            for name in names[self.best_connected(lexicon.named[names], _MOST_CHECKED_NAMES)].tolist():
                if len(words) == 1 or " ".join(words_of(lexicon.names[name])).startswith(" ".join(words)):
                    yield lexicon.named.item(name)
        wanted = " ".join(text.split()).encode(errors="replace").lower()
        starts = self.ontology.file.arrays["names.offsets"]
        for found in re.finditer(re.escape(wanted.replace(b"\0", b"?")), self._lower_case_names):
            yield lexicon.named.item(starts.searchsorted(starts.dtype.type(found.start()), "right") - 1)

    @cached_property
    def _lower_case_names(self) -> bytes:
        return self.ontology.file.arrays["names.text"].tobytes().lower()

    def _under(self, parent: str | None) -> Ints:
        if parent is None:
            return self._roots
        for kind, group in _GROUPS.items():
            if group.iri == parent:
                return self.grouped[kind]
        concept = self.find(parent)
        children = self.ontology.graph.children_of(concept)
        if len(children) > self.child_count(concept):
            children = self._lower[self._upper == concept]
        return children

    def _in_order(self, concepts: Ints) -> Ints:
        """A long list is sorted by the first bytes of its labels, which needs no Python string."""
        graph, arrays = self.ontology.graph, self.ontology.file.arrays
        if len(concepts) <= _MOST_SORTED_EXACTLY:
            keys = [np.array([fold(graph.labels[it])[:200] for it in concepts.tolist()], np.str_)]
        else:
            offsets = arrays["labels.offsets"]
            starts, ends = offsets[concepts].astype(np.int64), offsets[1:][concepts] - 1
            letters = np.empty((len(concepts), _SORTED_BYTES), np.uint8)
            lower_case = np.frombuffer(bytes(range(256)).lower(), np.uint8)
            for place in range(_SORTED_BYTES):
                letters[:, place] = lower_case[arrays["labels.text"][np.minimum(starts + place, ends)]]
            keys = list(letters.view(">u8").astype(np.uint64).T[::-1])
        order: Ints = np.lexsort([*keys, graph.kinds[concepts] == Kind.INDIVIDUAL])
        return concepts[order]


def _cycle_closers(lower: Ints, upper: Ints, count: int) -> Mask:
    """The (concept, parent) edges to cut so that there is no cycle, and everything stays under a root."""
    is_cut: Mask = lower == upper
    inner = ((np.bincount(upper, minlength=count)[lower] > 0) & ~is_cut).nonzero()[0]
    if not len(inner):
        return is_cut
    from scipy.sparse import csgraph, csr_array

    concepts, ends = np.unique(np.append(lower[inner], upper[inner]), return_inverse=True)
    below, above = ends.astype(np.int32).reshape(2, -1)
    downward = csr_array((np.ones(len(inner)), (above, below)), shape=(len(concepts), len(concepts)))
    circles = csgraph.connected_components(downward, connection="strong")[1]
    is_within = circles[below] == circles[above]
    if is_within.any():
        # Each circle that is under nothing else is entered at its first concept.
        numbers, firsts = np.unique(circles, return_index=True)
        tops = firsts[~np.isin(numbers, circles[below[~is_within]])]
        depths = csgraph.dijkstra(downward, indices=tops, min_only=True)
        is_cut[inner] = is_within & (depths[below] <= depths[above])
    return is_cut
