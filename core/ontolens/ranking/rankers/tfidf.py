"""The cosine of TF-IDF vectors over stems, with sublinear term frequency (Salton and Buckley, 1988)."""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from ontolens.arrays.ops import Floats, Ints, distinct, joined, narrowest, pack, sum_by, unpack
from ontolens.explanation import Explanation
from ontolens.models.stems import smooth_idf, stem_keys, sublinear_tf
from ontolens.ranking.protocol import Ranking, Request
from ontolens.ranking.scores import Factors, Part, Sum
from ontolens.store.collection import Collection
from ontolens.store.terms import Postings
from ontolens.text.languages import Language


def rank(request: Request) -> Ranking:
    documents = request.snapshot.documents
    norms = documents.derived(_norms_in(request.snapshot.language))
    found = [(term.label, documents.postings(term), times) for term, times in request.query.terms.items()]
    found = [it for it in found if len(it[1].rows)]
    idfs = [float(smooth_idf(len(postings.rows), documents.count)) for _, postings, _ in found]
    weights = [float(sublinear_tf(times)) * idf for (*_, times), idf in zip(found, idfs, strict=True)]
    length = math.hypot(*weights)
    parts = [
        _part(label, postings, idf, norms).weighted(Explanation(weight / length, "weight in the query"))
        for (label, postings, _), idf, weight in zip(found, idfs, weights, strict=True)
    ]
    return Ranking(Sum("Relevance", [Sum("Words", parts)]))


def _part(label: str, postings: Postings, idf: float, norms: Floats) -> Part:
    rows, counts = postings
    frequencies = sublinear_tf(counts)

    def factors(place: int) -> Factors:
        return (
            Explanation(idf, f"rarity: in {len(rows):,} documents"),
            Explanation(frequencies.item(place), f"frequency: {counts.item(place)} here"),
            Explanation(1 / norms.item(rows.item(place)), "scale, for the document's length"),
        )

    return Part(label, rows, frequencies * idf / norms[rows], factors)


@cache
def _norms_in(language: Language) -> Callable[[Collection], Floats]:
    return partial(_norms, language=language)


def _norms(documents: Collection, language: Language) -> Floats:
    """The length of each document's vector."""
    keys = [stem_keys(part, language) for part in documents.parts]
    vocabulary = distinct(joined(keys))
    frequencies = np.zeros(len(vocabulary), np.int64)
    postings: list[tuple[Ints, Ints, Ints]] = []
    for part, own in zip(documents.parts, keys, strict=True):
        index = part.segment.index
        stems: Ints = vocabulary.searchsorted(own).repeat(np.diff(index.posting_offsets).astype(np.int64))
        pairs, counts = sum_by(
            pack(stems, index.posting_rows) + part.base, index.posting_counts.astype(np.int32)
        )
        stems, rows = map(narrowest, unpack(pairs))
        frequencies += np.bincount(stems[documents.live[rows]], minlength=len(vocabulary))
        postings.append((stems, rows, narrowest(counts)))
    idfs = smooth_idf(frequencies, documents.count)
    squares = np.zeros(documents.size)
    for stems, rows, tf in postings:
        squares += np.bincount(rows, (sublinear_tf(tf) * idfs[stems]) ** 2, documents.size)
    return np.sqrt(squares)
