"""`bert`, with its leading results put in order by a cross-encoder (Nogueira and Cho, 2019)."""

import math
from dataclasses import replace

import numpy as np

from ontolens.explanation import Explanation
from ontolens.models.embeddings import embedding_index
from ontolens.models.reranker import log_odds, obtain_reranker
from ontolens.ranking.cosines import prepare
from ontolens.ranking.order import by_relevance
from ontolens.ranking.protocol import Ranking, Request
from ontolens.ranking.rankers import bert
from ontolens.ranking.scores import Part, Sum

RERANKED = 20
_TEMPERATURE = 4  # the log-odds run to about ±12, and would nearly all look like 0 or 1


def rank(request: Request) -> Ranking:
    prepare(request, "bert-rerank")
    first, query, documents = bert.rank(request), request.query, request.snapshot.documents
    index = embedding_index(request.snapshot, request.settings.model, request.models)
    if not index or not query.terms:
        return first
    cosines = first.score.totals(documents.size)
    chosen = cosines if query.allowed is None else cosines * query.allowed
    leading = np.sort(by_relevance(chosen, RERANKED, request.snapshot)[:RERANKED])
    folder, vector = obtain_reranker(request.monitor, download=False), index.query_vector(query.prose)
    verdicts = []
    for row in leading.tolist():
        request.monitor.check()
        passage = documents.text(row)[slice(*index.best_passage(row, vector) or (0, 0))]
        odds = log_odds(folder, query.prose, f"{documents.row(row).title} {passage}")
        verdicts.append(1 / (1 + math.exp(-odds / _TEMPERATURE)))
    cosines[leading] = 0
    parts = [
        Part(f"Among the first {RERANKED} by meaning", leading, np.ones(len(leading))),
        Part("Cross-encoder: how well the best passage answers", leading, np.array(verdicts)),
        Part("Meaning: cosine with the best passage", None, cosines),
    ]
    return replace(first, score=Sum("Relevance", parts, Explanation(0.5, "scale")))
