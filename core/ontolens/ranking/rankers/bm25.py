"""Okapi BM25 (Robertson and Zaragoza, 2009), with Lucene's idf and without the constant factor k1 + 1."""

import math
from collections.abc import Mapping
from functools import lru_cache

from ontolens.arrays.ops import Floats, Ints, scattered
from ontolens.explanation import Explanation
from ontolens.ranking.protocol import Ranking, Request
from ontolens.ranking.scores import Factors, Part, Sum
from ontolens.store.collection import Collection
from ontolens.store.terms import Postings, TextTerm

_CACHED_TERMS = 4096
_DENSE = 5  # a term in more than one document of so many is quicker to add as a whole array


def rank(request: Request) -> Ranking:
    return Ranking(Sum("Relevance", [word_score(request, request.query.terms)]))


def idf(document_frequency: int, documents: int) -> float:
    return math.log(1 + (documents - document_frequency + 0.5) / (document_frequency + 0.5))


def saturation(tf: Ints, relative_length: Floats, k1: float, b: float) -> Floats:
    return tf / (tf + k1 * (1 - b + b * relative_length))


def word_score(request: Request, terms: Mapping[TextTerm, float], label: str = "Words") -> Sum:
    score_of = request.snapshot.documents.derived(Bm25).term_score
    parts = [(score_of(term, request.options.k1, request.options.b), times) for term, times in terms.items()]
    return Sum(
        label,
        [it if times == 1 else it.weighted(Explanation(times, "weight in the query")) for it, times in parts],
    )


class Bm25:
    """Term scores depend on the deletions, so they are cached for each snapshot."""

    def __init__(self, documents: Collection) -> None:
        self._documents = documents
        lengths = documents.lengths
        self._relative_lengths = lengths / max(lengths[documents.live].sum() / max(documents.count, 1), 1e-9)
        self.term_score = lru_cache(_CACHED_TERMS)(self._term_score)

    def saturations(self, postings: Postings, k1: float, b: float) -> Floats:
        return saturation(postings.counts, self._relative_lengths[postings.rows], k1, b)

    def _term_score(self, term: TextTerm, k1: float, b: float) -> Part:
        rows, counts = postings = self._documents.postings(term)
        rarity = Explanation(idf(len(rows), self._documents.count), f"rarity: in {len(rows):,} documents")
        values = self.saturations(postings, k1, b) * rarity.value
        size = self._documents.size
        is_common = len(rows) * _DENSE > size
        if is_common:
            values, counts = scattered(rows, values, size), scattered(rows, counts, size)

        def factors(place: int) -> Factors:
            frequency = Explanation(
                values.item(place) / rarity.value, f"frequency: {counts.item(place)} here"
            )
            return rarity, frequency

        return Part(term.label, None if is_common else rows, values, factors)
