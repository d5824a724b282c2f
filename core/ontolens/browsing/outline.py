"""The taxonomy as a tree that can be listed in pages, and searched by name."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints, Mask, group_offsets, spread
from ontolens.errors import QueryError
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.model import Kind
from ontolens.results import Concept
from ontolens.store.snapshot import Snapshot
from ontolens.text.tokens import fold, words_of

_MOST_CHECKED_NAMES = 5000
_MOST_SORTED_EXACTLY = 5000
_SORTED_BYTES = 24
GROUPS = {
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


class Outline:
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
            kind: (is_alone & (graph.kinds == kind)).nonzero()[0] for kind in GROUPS
        }
        self._roots: Ints = (is_top & ~(is_alone & np.isin(graph.kinds, list(GROUPS)))).nonzero()[0]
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
        for kind, group in GROUPS.items():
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
