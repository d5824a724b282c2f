"""For `auto`: what a document's words, meaning and topics say, and its likeness to the leading results."""

from collections.abc import Mapping, Sequence

import numpy as np

from ontolens.arrays.ops import NO_INTS, Floats, Ints, Mask, has
from ontolens.explanation import Explanation
from ontolens.models.embeddings import embedding_index
from ontolens.models.trained import TOPICS_FROM, trained_index
from ontolens.ranking.order import by_relevance
from ontolens.ranking.proper_names import WITNESSES, holding_names
from ontolens.ranking.protocol import Request
from ontolens.ranking.rankers.bm25 import word_score
from ontolens.ranking.scores import Part, Sum
from ontolens.results import Span
from ontolens.store.terms import TextTerm

MEANING_SHARE = 0.42
TOPICS_SHARE = 0.4
"""For a query that lies wholly in the space of LSA's topics. Rare words don't."""
MEANING_FEEDBACK = 0.7
TOPICS_FEEDBACK = 0.1
UNRELATED = 0.15
"""The cosine that embeddings give to texts with nothing in common."""
FULL_TRUST = 0.6
"""Embeddings blur names, so they fade out as the graph's trust comes up to this."""
FEEDBACK_FROM = 5
FEEDBACK_TO = 100
_FEEDBACK_SHARPNESS = 5


class TextEvidence:
    def __init__(self, request: Request, terms: Mapping[TextTerm, float], trust: float) -> None:
        self._request, self._terms = request, terms
        snapshot, settings = request.snapshot, request.settings
        self._size = snapshot.documents.size
        self._words = word_score(request, terms).scaled_to_best(self._size)
        self._reliance = max(1 - trust / FULL_TRUST, 0)
        is_wanted = settings.embeddings and self._reliance > 0 and bool(terms)
        index = embedding_index(snapshot, settings.model, request.models) if is_wanted else None
        # A half-built index would favour the documents that happen to be in it.
        is_built = index and index.has_vector.sum() >= 0.95 * snapshot.documents.count
        self._reliance *= index.fluency if index and is_built else 0
        self._meanings = index if self._reliance else None
        self._topics = None
        self._pool = NO_INTS
        if self._meanings:
            self._vector = self._meanings.query_vector(request.query.prose)
            self._cosines = self._meanings.similarities(self._vector)
            # To a model one name is much like another, so it speaks only for documents with the right one.
            leading = by_relevance(self._words.totals(self._size), WITNESSES, snapshot)[:WITNESSES]
            self._named = np.broadcast_to(holding_names(terms, leading, snapshot.documents), self._size)
            if snapshot.documents.count >= TOPICS_FROM:
                self._topics = trained_index(snapshot, "lsa", request.models)

    def completing(self, parts: Sequence[Sum], share: float) -> Sum:
        """The whole relevance, given the other parts and the share that they leave for the text."""
        if not self._meanings:
            return Sum("Relevance", [*parts, self._words.weighted(Explanation(share, "share of words"))])
        meaning = MEANING_SHARE * self._reliance
        closeness = (self._cosines - UNRELATED) * self._named
        shares = {_scaled("Meaning", "closeness of its best passage", closeness): meaning}
        if self._topics and (found := self._topics.placed(self._terms)):
            topics = _scaled(
                "Topics", "closeness by LSA", self._topics.similarities(found.vector) * self._named
            )
            shares[topics] = TOPICS_SHARE * self._reliance * min(found.coverage, 0.8) ** 2
        rest = Explanation(1 - sum(shares.values()), "share left by meaning and topics")
        parts = [
            it.weighted(rest) for it in (*parts, self._words.weighted(Explanation(share, "share of words")))
        ]
        parts += [it.weighted(Explanation(weight, "share for this query")) for it, weight in shares.items()]
        return self._with_feedback(parts)

    def eligible(self, by_graph: Mask | None) -> Mask | None:
        """`by_graph` is what the concepts and words allow, or None if they allow anything that scores.

        By its meaning alone, a document must be among the leading ones and pass the similarity floor.
        """
        if not self._meanings:
            return by_graph
        by_words = self._words.totals(self._size) > 0 if by_graph is None else by_graph
        eligible: Mask = by_words.copy()
        closeness = self._cosines[self._pool] * self._named[self._pool]
        eligible[self._pool[closeness >= self._meanings.floor(self._terms)]] = True
        return eligible

    def passage(self, row: int) -> Span | None:
        documents = self._request.snapshot.documents
        if not self._meanings or any(has(documents.postings(it).rows, row) for it in self._terms):
            return None
        return self._meanings.best_passage(row, self._vector)

    def _with_feedback(self, parts: Sequence[Sum]) -> Sum:
        """Relevant documents resemble each other, so the leading few lift those like them."""
        scores = Sum("", parts).totals(self._size)
        pool = self._pool = by_relevance(scores, FEEDBACK_TO, self._request.snapshot)[:FEEDBACK_TO]
        weights = np.exp(_FEEDBACK_SHARPNESS * (scores[pool[:FEEDBACK_FROM]] - scores.max(initial=0)))
        likenesses = []
        most = 1.0
        for name, index, weight in (
            ("meaning", self._meanings, MEANING_FEEDBACK),
            ("topics", self._topics, TOPICS_FEEDBACK),
        ):
            if index and len(pool):
                vectors = index.vectors(pool)
                cosines = vectors @ (weights @ vectors[: len(weights)]) * self._named[pool]
                likeness = _likeness(f"Like the leading results, in {name}", pool, cosines)
                likenesses.append(likeness.weighted(Explanation(weight * self._reliance, "weight")))
                most += weight * self._reliance
        scale = Explanation(1 / most, "scale, to leave room for feedback")
        return Sum("Relevance", [it.weighted(scale) for it in (*parts, Sum("Feedback", likenesses))])


def _scaled(label: str, detail: str, cosines: Floats) -> Sum:
    """From 0 to 1 for the best."""
    return Sum(label, [Part(detail, None, np.maximum(cosines, 0) / max(cosines.max(initial=0), 1e-9))])


def _likeness(label: str, pool: Ints, cosines: Floats) -> Part:
    cosines = np.maximum(cosines, 0, dtype=np.float64)
    order = pool.argsort()
    return Part(label, pool[order], cosines[order] / max(cosines.max(), 1e-9))
