"""Sentence embeddings (Reimers and Gurevych, 2019): the cosine of the query and a document's best passage."""

from dataclasses import replace

from ontolens.models.embeddings import embedding_index
from ontolens.models.passages import sentences
from ontolens.ranking.cosines import NOTHING, by_cosine, prepare
from ontolens.ranking.protocol import Ranking, Request
from ontolens.results import Span

_MOST_SENTENCES = 40


def rank(request: Request) -> Ranking:
    prepare(request, "bert")
    query, documents = request.query, request.snapshot.documents
    index = embedding_index(request.snapshot, request.settings.model, request.models)
    if not index or not query.terms:
        return NOTHING
    vector = index.query_vector(query.prose)

    def passage(row: int) -> Span | None:
        span = index.best_passage(row, vector)
        if not span or any(row in documents.postings(term).rows for term in query.terms):
            return span
        # No word shows where in the passage the snippet should start, so the closest sentence does.
        text = documents.text(row)
        if span == (0, len(text)):
            return span
        choices = sentences(text, *span)[:_MOST_SENTENCES]
        start, _ = max(choices, key=lambda it: float(index.encoder.embed(text[it[0] : it[1]]) @ vector))
        return Span(start, span.end)

    label = "Meaning: cosine with the best passage"
    return replace(by_cosine(label, index.similarities(vector), index.floor(query.terms)), passage=passage)
