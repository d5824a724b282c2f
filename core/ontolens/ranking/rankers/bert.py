"""Sentence embeddings (Reimers and Gurevych, 2019): the cosine of the query and a document's best passage."""

from ontolens.models.embeddings import embedding_index, is_embedded
from ontolens.models.passages import sentences
from ontolens.ranking.protocol import Ranking, Request
from ontolens.ranking.scores import Part, Sum
from ontolens.results import Span

_MOST_SENTENCES = 40


def rank(request: Request) -> Ranking:
    query, documents = request.query, request.snapshot.documents
    place = (request.snapshot, request.settings.model, request.models)
    if query.terms and not is_embedded(*place):
        from ontolens.models.embedding_run import embed_library

        embed_library(*place, request.monitor, download=True)
    if not query.terms or not (index := embedding_index(*place)):
        return Ranking(Sum("Relevance", []))
    vector = index.query_vector(query.prose)
    cosines = index.similarities(vector)
    cosines[cosines < index.floor(query.terms)] = 0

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

    meaning = Part("Meaning: cosine with the best passage", None, cosines)
    return Ranking(Sum("Relevance", [meaning]), is_fraction=True, passage=passage)
