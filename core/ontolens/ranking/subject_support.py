"""Documents that the ontology connects to the query through their subjects."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import (
    NO_FLOATS,
    NO_INTS,
    Floats,
    Ints,
    distinct,
    has,
    intersect,
    joined,
    members,
    pack,
    run_starts,
    unpack,
)
from ontolens.ontology.graph import ConceptGraph
from ontolens.ranking.protocol import Support
from ontolens.semantics.binding import find_binding
from ontolens.semantics.readings import Reading
from ontolens.semantics.tree import Tree
from ontolens.store.collection import Collection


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
    """Documents about an answer to the whole reading. With no variable, its subject is the answer."""
    answers = reading.answers or [reading.head]
    shape = reading.shape
    about = subjects.about(
        shape.domains[answers[0]]
        if len(answers) == 1
        else distinct(joined([shape.domains[it] for it in answers]))
    )

    def binding(index: int) -> tuple[Tree, Sequence[int]] | None:
        subject = about.subject(index)
        found = (
            find_binding(shape, reading.graph, (it, subject))
            for it in answers
            if has(shape.domains[it], subject)
        )
        return next(((shape.tree, it) for it in found if it), None)

    return Support(place, len(answers) == 1, about.rows, binding), about.weights


def concept_support(
    concept: int, step: int, graph: ConceptGraph, subjects: SubjectIndex
) -> tuple[Support, Floats]:
    """Documents about something that is one step from this concept, whatever else the reading asks."""
    about = subjects.about(graph.among_neighbours(concept, step, subjects.concepts))
    edge = Tree((concept,), ()).with_variable(0, step)
    return Support(0, False, about.rows, lambda index: (edge, [concept, about.subject(index)])), about.weights
