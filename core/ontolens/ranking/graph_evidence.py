"""What the ontology says of documents for `auto`: for each reading, and for each query concept."""

from collections.abc import Sequence

import numpy as np

from ontolens.arrays.ops import NO_INTS, Floats, Ints, best_by, intersect, joined
from ontolens.explanation import Explanation
from ontolens.ranking.protocol import Request, Support, support_by
from ontolens.ranking.rankers.bm25 import Bm25, idf
from ontolens.ranking.scores import Factors, Part, Sum
from ontolens.ranking.semantic import Meaning
from ontolens.ranking.subject_support import SubjectIndex, answer_support, concept_support
from ontolens.semantics.document_graphs import DocumentJoin
from ontolens.semantics.readings import Reading

MENTION = 0.8
"""Against 1 for a document whose subject the ontology ties to the concept."""
MENTIONED_READING = 0.4
"""For a document that names all of a reading's parts but is about something else."""
MIN_PROBABILITY = 0.03  # below it, a reading counts only as a whole and only through subjects

_Source = tuple[str, Ints, Floats]
"""A reason, the sorted rows that have it, and its strength in each."""


class GraphEvidence:
    def __init__(
        self, request: Request, meaning: Meaning, readings: Sequence[Reading], probabilities: Sequence[float]
    ) -> None:
        self._request, self._meaning = request, meaning
        self._documents = request.snapshot.documents
        self._subjects = self._documents.derived(SubjectIndex)
        self._readings = list(zip(readings, probabilities, strict=True))
        self._joins: dict[tuple[int, ...], DocumentJoin] = {}
        self._specific: list[Ints] = []
        self.supports: list[Support] = []

    def relations(self) -> Sum:
        """The probability of the readings that a document bears out."""
        parts = []
        for place, (reading, probability) in enumerate(self._readings):
            support, weights = answer_support(reading, place, self._subjects)
            self.supports.append(support)
            self._specific.append(support.rows)
            sources = [("its subject is an answer", support.rows, weights)]
            if probability >= MIN_PROBABILITY and reading.tree.links:
                self.supports.append(named := self._named_in_full(reading, place))
                sources.append(
                    ("it names every part", named.rows, np.full(len(named.rows), MENTIONED_READING))
                )
            parts.append(
                _best_of(reading.text, sources, Explanation(probability, "probability of this reading"))
            )
        return Sum("Relations", parts)

    def concepts(self, trust: float) -> Sum:
        """For each query concept, the better of graph evidence and a mention, weighted by its rarity.

        The more the graph is trusted, the less it matters how often a concept is mentioned.
        """
        documents, options = self._documents, self._request.options
        recognised = self._meaning.understanding.concepts
        postings = [documents.concept_postings(it.concept) for it in recognised]
        rarities = [idf(len(it.rows), documents.count) for it in postings]
        weights = [rarity * it.confidence for rarity, it in zip(rarities, recognised, strict=True)]
        parts = []
        for it, held, rarity, weight in zip(recognised, postings, rarities, weights, strict=True):
            frequency = documents.derived(Bm25).score("", held, options.k1, options.b).values / rarity
            flat = 0.9 * trust
            sources: list[_Source] = [
                ("it mentions this", held.rows, MENTION * flat + frequency * (1 - flat * 1.0))
            ]
            if trust:
                sources += self._ties(it.concept, trust)
            share = Explanation(weight / sum(weights), "share of the query, by rarity")
            parts.append(_best_of(self._meaning.graph.labels[it.concept], sources, share))
        return Sum("Concepts", parts)

    def specific_rows(self) -> Ints:
        """Documents that the graph ties to more than a class of the query."""
        is_specific = any(
            not self._meaning.graph.has_members[it] for r, _ in self._readings for it in r.tree.concepts
        )
        return joined(self._specific) if is_specific else NO_INTS

    def _ties(self, concept: int, trust: float) -> list[_Source]:
        ties = []
        seen = set()
        for place, (reading, probability) in enumerate(self._readings):
            if probability < MIN_PROBABILITY or concept not in reading.tree.nodes:
                continue
            step = reading.step_to_answer(concept)
            if step is None:
                support, weights = answer_support(reading, place, self._subjects)
            elif step not in seen:
                seen.add(step)
                support, weights = concept_support(concept, step, place, self._meaning.graph, self._subjects)
                self.supports.append(support)
                if not self._meaning.graph.has_members[concept]:
                    self._specific.append(support.rows)
            else:
                continue
            likelihood = (probability / self._readings[0][1]) ** 0.15
            ties.append(
                ("the ontology ties its subject to this", support.rows, weights * (likelihood * trust**0.5))
            )
        return ties

    def _named_in_full(self, reading: Reading, place: int) -> Support:
        graph, concepts = self._meaning.graph, tuple(sorted(reading.tree.concepts))
        if concepts not in self._joins:
            rows, *others = sorted((self._documents.concept_postings(it).rows for it in concepts), key=len)
            for other in others:
                rows = intersect(rows, other)
            self._joins[concepts] = DocumentJoin(self._documents, rows, graph, concepts)
        tree = reading.tree
        root = min(concepts, key=graph.edge_count)
        return support_by(
            self._joins[concepts].bind(tree.rooted_at(tree.nodes.index(root), graph)[0]), place, tree
        )


def _best_of(label: str, sources: Sequence[_Source], weight: Explanation) -> Part:
    """Each row's best value among the sources, times the weight."""
    rows, values = (
        joined([rows for _, rows, _ in sources]),
        np.concatenate([values for *_, values in sources]),
    )
    origins = np.arange(len(sources)).repeat([len(rows) for _, rows, _ in sources])
    if len(sources) > 1:
        order = rows.argsort(kind="stable")
        best = order[best_by(rows[order], values[order])]
        rows, values, origins = rows[best], values[best], origins[best]

    def factors(place: int) -> Factors:
        return Explanation(values.item(place), sources[origins.item(place)][0]), weight

    return Part(label, rows, values * weight.value, factors)
