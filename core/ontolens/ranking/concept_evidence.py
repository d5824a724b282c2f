"""For `auto`: each query concept's evidence in a document, which is the better of a tie and a mention."""

from collections.abc import Iterator, Sequence

import numpy as np

from ontolens.arrays.ops import Floats, Ints, contains, distinct, joined
from ontolens.explanation import Explanation
from ontolens.ontology.graph import FIRST_RELATION_STEP
from ontolens.ranking.best_of import Reason, best_of
from ontolens.ranking.protocol import Request, Support
from ontolens.ranking.rankers.bm25 import Bm25, idf
from ontolens.ranking.relation_evidence import LIKELY
from ontolens.ranking.scores import Part, Sum
from ontolens.ranking.semantic import Meaning
from ontolens.ranking.subject_support import SubjectIndex, concept_support
from ontolens.semantics.periods import Period
from ontolens.semantics.query_concepts import Recognised
from ontolens.semantics.readings import Reading
from ontolens.store.terms import Postings

MENTION = 0.85
"""Against 1 for a document whose subject the ontology ties to the concept."""
SPELT = 0.9
"""Of a mention, for the name's words where they were not taken for the concept."""
FLAT = 0.9
"""How far a fully trusted graph makes one mention as good as many."""
LESSER_READING = 0.15
ALL_TOGETHER = 0.3
"""The share that goes to a document's weakest concept, so that having all beats having one twice over."""


class ConceptEvidence:
    def __init__(self, request: Request, meaning: Meaning) -> None:
        self._request, self._meaning = request, meaning
        self._documents, self._graph = request.snapshot.documents, meaning.graph
        self._subjects = self._documents.derived(SubjectIndex)
        self.rarities = {it: self._rarity(it) for it in meaning.understanding.concepts}
        frequencies = {term: len(self._documents.postings(term).rows) for term in meaning.leftovers}
        self.spare_words = {term: idf(it, self._documents.count) for term, it in frequencies.items() if it}
        """The rarity of each word that names nothing and that some document has."""
        self._specific: list[tuple[Part, float]] = []
        self._all: list[tuple[Part, float]] = []
        self.supports: list[Support] = []
        self.tied_rows: list[Ints] = []
        """Documents that the graph ties to more than a class of the query."""

    def score(
        self,
        readings: Sequence[Reading],
        probabilities: Sequence[float],
        answers: dict[int, tuple[Ints, Floats]],
        trust: float,
        tie: float,
    ) -> Sum:
        """`tie` is what a sure tie through a document's subject is worth."""
        evidence: list[tuple[str, float, list[Reason]]] = []
        for name, rarity in self.rarities.items():
            reasons = [
                self._mention("it mentions this", self._documents.concept_postings(name.concept), trust)
            ]
            if trust and not self._graph.has_members[name.concept]:
                spelt = self._documents.postings(self._meaning.name_term(name))
                about = self._subjects.about(np.array([name.concept]))
                reasons += [
                    self._mention("it has the words", spelt, trust, SPELT),
                    Reason("it is about this", about.rows, about.weights * trust**0.5),
                    *self._ties(name.concept, readings, probabilities, answers, tie * trust**0.5),
                ]
            evidence.append((self._graph.labels[name.concept], rarity * name.confidence, reasons))
        is_specific = [not self._graph.has_members[name.concept] for name in self.rarities]
        if period := self._meaning.understanding.period:
            evidence.append(self._period(period))
            is_specific.append(True)

        together = ALL_TOGETHER * trust if sum(is_specific) > 1 else 0.0
        total = sum(weight for _, weight, _ in evidence)
        shares = [
            Explanation((1 - together) * weight / total, "share of the query, by rarity")
            for _, weight, _ in evidence
        ]
        parts = [
            best_of(label, reasons, share, self._documents.size)
            for (label, _, reasons), share in zip(evidence, shares, strict=True)
        ]
        self._specific = [
            (it, share.value) for it, share, counts in zip(parts, shares, is_specific, strict=True) if counts
        ]
        self._all = [(it, share.value) for it, share in zip(parts, shares, strict=True)]
        if together:
            parts.append(
                Part("All of them together", *_weakest(self._specific)).weighted(
                    Explanation(together, "share for having them all")
                )
            )
        return Sum("Concepts", parts)

    def rows_with_all(self) -> Ints:
        """After `score`: the documents with evidence for every concept, and for the period."""
        return _weakest(self._all)[0]

    def with_other_words(self) -> Sum:
        """After `score`: documents that have the concepts, by how much of the rest of the query they have.

        A word that no such document has lowers none against another, so idle words do no harm.
        """
        if not self._specific:
            return Sum("Other words", [])
        rows, strengths = _weakest(self._specific)
        parts = []
        for term, rarity in self.spare_words.items():
            has_it = contains(self._documents.postings(term).rows, rows)
            share = Explanation(
                rarity / sum(self.spare_words.values()), "share of the other words, by rarity"
            )
            parts.append(
                Part(f"{term.label}, beside the concepts", rows[has_it], strengths[has_it]).weighted(share)
            )
        return Sum("Other words", parts)

    def _rarity(self, name: Recognised) -> float:
        documents = self._documents
        holders = (
            documents.concept_postings(name.concept),
            documents.postings(self._meaning.name_term(name)),
        )
        return idf(max(len(it.rows) for it in holders), documents.count)

    def _mention(self, label: str, postings: Postings, trust: float, strength: float = 1.0) -> Reason:
        options, flat = self._request.options, FLAT * trust
        frequency = self._documents.derived(Bm25).saturations(postings, options.k1, options.b)
        return Reason(label, postings.rows, frequency * (strength * (1 - flat)) + strength * MENTION * flat)

    def _ties(
        self,
        concept: int,
        readings: Sequence[Reading],
        probabilities: Sequence[float],
        answers: dict[int, tuple[Ints, Floats]],
        worth: float,
    ) -> Iterator[Reason]:
        found: list[tuple[Ints, Floats, float]] = []
        steps: dict[int, float] = {}
        for place, (reading, probability) in enumerate(zip(readings, probabilities, strict=True)):
            if probability >= LIKELY and concept in reading.tree.nodes:
                if (step := reading.step_to_answer(concept)) is not None:
                    steps.setdefault(step, probability)
                elif place in answers:
                    found.append((*answers[place], probability))
        for step, likelihood in steps.items():
            support, weights = concept_support(concept, step, self._graph, self._subjects)
            self.supports.append(support)
            found.append((support.rows, weights, likelihood))
        most = max((likelihood for *_, likelihood in found), default=0)
        for rows, weights, likelihood in found:
            if likelihood >= LIKELY * most:
                self.tied_rows.append(rows)
                strength = (likelihood / most) ** LESSER_READING * worth
                yield Reason("the ontology ties its subject to this", rows, weights * strength)

    def _period(self, period: Period) -> tuple[str, float, list[Reason]]:
        graph, documents = self._graph, self._documents
        dated = graph.follow(*graph.edge_ranges(period.years, FIRST_RELATION_STEP, graph.instance_steps))[1]
        about = self._subjects.about(distinct(dated))
        naming = distinct(joined([documents.concept_postings(year).rows for year in period.years.tolist()]))
        reasons = [
            Reason("the ontology dates its subject then", about.rows, about.weights),
            Reason("it mentions such a year", naming, np.full(len(naming), MENTION * SPELT)),
        ]
        return period.label, idf(max(len(naming), len(about.rows)), documents.count), reasons


def _weakest(parts: Sequence[tuple[Part, float]]) -> tuple[Ints, Floats]:
    """Of parts and their weights, the least strength in the rows that have them all."""
    fewest = min((part for part, _ in parts), key=lambda part: len(part.values))
    rows = fewest.values.nonzero()[0] if fewest.rows is None else fewest.rows
    strengths = np.minimum.reduce([part.at(rows) / weight for part, weight in parts])
    return rows[strengths > 0], strengths[strengths > 0]
