"""Documents like a given one: by its most telling words and, where there are embeddings, by meaning."""

from collections import Counter

import numpy as np

from ontolens.explanation import Explanation
from ontolens.models.embeddings import embedding_index
from ontolens.models.stems import sublinear_tf
from ontolens.query.prose import prose_terms
from ontolens.ranking.order import Order, by_relevance
from ontolens.ranking.protocol import Ranking, Request
from ontolens.ranking.rankers.bm25 import idf, word_score
from ontolens.ranking.scores import Part, Sum
from ontolens.results import SearchResult
from ontolens.searching.hits import build_hits
from ontolens.searching.search import copies_among
from ontolens.store.terms import TextTerm

_READ_CHARACTERS = 50_000
_CANDIDATE_TERMS, _TELLING_TERMS = 400, 25
_FLOOR = 0.35  # two texts are closer by chance than a text and a query are


def similar(request: Request, row: int) -> SearchResult:
    """The request has an empty query, whose filters still apply. It never builds a model."""
    documents, options = request.snapshot.documents, request.options
    title = documents.row(row).title
    terms = _telling_terms(request, f"{title}\n{documents.text(row)[:_READ_CHARACTERS]}")
    ranking = _ranking(request, row, terms)
    scores = ranking.score.totals(documents.size)
    standing = scores * (documents.live if request.query.allowed is None else request.query.allowed)
    standing[row] = 0
    copies = copies_among(standing, documents) if options.fold_copies else {}
    standing[[it for rows in copies.values() for it in rows]] = 0
    order = Order(by_relevance(standing, options.offset + options.top, request.snapshot))
    marked = request._replace(query=request.query._replace(terms=dict.fromkeys(terms, 1)))
    hits = build_hits(marked, ranking, scores, order, copies)
    return SearchResult(title, "similar", tuple(hits), int(np.count_nonzero(standing)))


def _ranking(request: Request, row: int, terms: dict[TextTerm, float]) -> Ranking:
    words = word_score(request, terms).scaled_to_best(request.snapshot.documents.size)
    index = embedding_index(request.snapshot, request.settings.model, request.models)
    if not (request.settings.embeddings and index and index.has_vector[row]):
        return Ranking(Sum("Relevance", [words]), is_fraction=True)
    vector = index.vectors(np.array([row]))[0]
    cosines = index.similarities(vector)
    parts = [
        words,
        Sum("Meaning", [Part("cosine with the best passage", None, cosines * (cosines >= _FLOOR))]),
    ]
    return Ranking(
        Sum("Relevance", parts, Explanation(0.5, "equal shares")),
        is_fraction=True,
        passage=lambda other: index.best_passage(other, vector),
    )


def _telling_terms(request: Request, text: str) -> dict[TextTerm, float]:
    """Those with the highest TF-IDF that some other document has too, with their frequency's weight."""
    documents = request.snapshot.documents
    first_spellings: dict[TextTerm, TextTerm] = {}
    counts = Counter(
        first_spellings.setdefault(term._replace(label=""), term)
        for term in prose_terms(text, request.snapshot.language)
    )
    weights = {term: float(sublinear_tf(times)) for term, times in counts.most_common(_CANDIDATE_TERMS)}
    worth = {
        term: weight * idf(holders, documents.count)
        for term, weight in weights.items()
        if (holders := len(documents.postings(term).rows)) > 1
    }
    return {term: weights[term] for term in sorted(worth, key=lambda it: -worth[it])[:_TELLING_TERMS]}
