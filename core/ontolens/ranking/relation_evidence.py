"""For `auto`: the probability of the readings that a document bears out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats, Ints, intersect
from ontolens.explanation import Explanation
from ontolens.ontology.graph import FIRST_RELATION_STEP
from ontolens.ranking.best_of import Reason, best_of
from ontolens.ranking.protocol import Support, support_by
from ontolens.ranking.scores import Sum
from ontolens.ranking.subject_support import SubjectIndex, answer_support, naming_support
from ontolens.semantics.document_graphs import DocumentJoin
from ontolens.semantics.period_readings import PeriodReading
from ontolens.semantics.readings import Reading
from ontolens.store.collection import Collection

NAMED_IN_FULL = 0.3
NAMED_ANSWER = 0.2
"""For a document that names all of a reading's parts, or just an answer, against 1 for being about one."""
LIKELY = 0.03
"""A reading less probable than this adds to the score of a hit, but makes no hits of its own."""
_MOST_JOINED = 1000  # documents; a reading that is in more of them says little by being named


class RelationEvidence(NamedTuple):
    score: Sum
    supports: list[Support]
    answers: dict[int, tuple[Ints, Floats]]
    """For each likely reading, the documents about an answer and how sure that is."""
    answering_rows: list[Ints]
    """Those, and the documents that name an answer."""


def relation_evidence(
    readings: Sequence[Reading], probabilities: Sequence[float], documents: Collection
) -> RelationEvidence:
    subjects = documents.derived(SubjectIndex)
    joins: dict[tuple[int, ...], DocumentJoin | None] = {}
    parts, supports, answers, named_rows = [], [], {}, []
    for place, (reading, probability) in enumerate(zip(readings, probabilities, strict=True)):
        tree, is_likely = reading.tree, probability >= LIKELY
        # "warfarin aspirin" has no answer to be about. It wants the documents that name both.
        is_statement = not tree.variables and any(step >= FIRST_RELATION_STEP for _, step in tree.links)
        reasons = []
        if len(reading.answers) <= 1:  # no one document is about two separate things
            support, weights = answer_support(reading, place, subjects)
            supports.append(support)
            reasons.append(
                Reason(
                    "its subject is an answer", support.rows, weights * (NAMED_IN_FULL if is_statement else 1)
                )
            )
            if is_likely:
                answers[place] = (support.rows, weights)
                naming = naming_support(reading, place, documents)
                supports.append(naming)
                named_rows.append(naming.rows)
                reasons.append(
                    Reason("it names an answer", naming.rows, np.full(len(naming.rows), NAMED_ANSWER))
                )
        if is_likely and tree.links and not isinstance(reading, PeriodReading):
            concepts = tuple(sorted(tree.concepts))
            if concepts not in joins:
                joins[concepts] = _join(concepts, reading, documents)
            if join := joins[concepts]:
                root = tree.nodes.index(min(concepts, key=reading.graph.edge_count))
                supports.append(
                    named := support_by(join.bind(tree.rooted_at(root, reading.graph)[0]), place, tree)
                )
                strength = 1.0 if is_statement else NAMED_IN_FULL
                reasons.append(Reason("it names every part", named.rows, np.full(len(named.rows), strength)))
        if reasons:
            weight = Explanation(probability, "probability of this reading")
            parts.append(best_of(reading.text, reasons, weight, documents.size))
    return RelationEvidence(
        Sum("Relations", parts), supports, answers, [*(rows for rows, _ in answers.values()), *named_rows]
    )


def _join(concepts: Sequence[int], reading: Reading, documents: Collection) -> DocumentJoin | None:
    rows, *others = sorted((documents.concept_postings(it).rows for it in concepts), key=len)
    for other in others:
        rows = intersect(rows, other)
    return DocumentJoin(documents, rows, reading.graph, concepts) if 0 < len(rows) <= _MOST_JOINED else None
