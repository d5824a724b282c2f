"""Documents that the ontology connects to the query through their subjects."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import (
    NO_FLOATS,
    NO_INTS,
    Floats,
    Ints,
    intersect,
    joined,
    members,
    pack,
    run_starts,
    unpack,
)
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.ranking.protocol import Support
from ontolens.semantics.binding import find_binding
from ontolens.semantics.readings import Reading
from ontolens.semantics.tree import Tree
from ontolens.store.collection import Collection

MOST_NAMED_ANSWERS = 12


class About(NamedTuple):
    """Documents whose subject is one of some concepts."""

    rows: Ints
    """Sorted."""
    weights: Floats
    """How sure that is, from 0 to 1."""
    subject: Callable[[int], int]
    """For an index into `rows`, the likeliest of them."""


class SubjectIndex:
    def __init__(self, documents: Collection) -> None:
        self._subjects = documents.subjects
        concepts, self._entries = unpack(
            np.sort(pack(self._subjects.concepts, np.arange(len(self._subjects.rows))))
        )
        firsts = run_starts(concepts)
        self.concepts = concepts[firsts]
        """Everything that some document is about, sorted."""
        self._offsets = np.append(firsts, len(concepts))

    def about(self, concepts: Ints) -> About:
        """`concepts` are sorted."""
        shared = intersect(concepts, self.concepts)
        if not len(shared):
            return About(NO_INTS, NO_FLOATS, NO_INTS.item)
        entries = np.sort(self._entries[members(self._offsets, self.concepts.searchsorted(shared))[1]])
        rows, weights = self._subjects.rows[entries], self._subjects.weights[entries]
        firsts = run_starts(rows)

        def subject(index: int) -> int:
            own = slice(firsts.item(index), firsts.item(index + 1) if index + 1 < len(firsts) else None)
            return int(self._subjects.concepts[entries[own][weights[own].argmax()]])

        return About(rows[firsts], np.minimum(np.add.reduceat(weights, firsts), 1), subject)


def answer_support(reading: Reading, place: int, subjects: SubjectIndex) -> tuple[Support, Floats]:
    """Documents about an answer to a reading with one answer node. With none, its head is the answer."""
    (node,) = reading.answers or [reading.head]
    about = subjects.about(reading.shape.domains[node])
    return Support(
        place, True, about.rows, lambda index: _bound(reading, node, about.subject(index))
    ), about.weights


def naming_support(reading: Reading, place: int, documents: Collection) -> Support:
    """Documents that name one of a reading's few answers. A one-word title is too often something else."""
    graph, rows, concepts = reading.graph, NO_INTS, NO_INTS
    if reading.answers and len(domain := reading.shape.domains[reading.answers[0]]) <= MOST_NAMED_ANSWERS:
        labels = {it: graph.labels[it] for it in domain.tolist() if graph.kinds.item(it) != Kind.VALUE.value}
        safe = [
            it
            for it, label in labels.items()
            if not (label.isalpha() and label.istitle() and graph.is_described[it])
        ]
        rows, concepts = unpack(
            np.sort(joined([pack(documents.concept_postings(it).rows, it) for it in safe]))
        )
    firsts = run_starts(rows)
    return Support(
        place,
        False,
        rows[firsts],
        lambda index: _bound(reading, reading.answers[0], concepts.item(firsts[index])),
    )


def _bound(reading: Reading, node: int, concept: int) -> tuple[Tree, Sequence[int]] | None:
    binding = find_binding(reading.shape, reading.graph, (node, concept))
    return (reading.tree, binding) if binding else None


def concept_support(
    concept: int, step: int, graph: ConceptGraph, subjects: SubjectIndex
) -> tuple[Support, Floats]:
    """Documents about something that is one step from this concept, whatever else the reading asks."""
    about = subjects.about(graph.among_neighbours(concept, step, subjects.concepts))
    edge = Tree((concept,), ()).with_variable(0, step)
    return Support(0, False, about.rows, lambda index: (edge, [concept, about.subject(index)])), about.weights
