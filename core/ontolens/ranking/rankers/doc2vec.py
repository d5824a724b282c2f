"""Doc2Vec (Le and Mikolov, 2014)."""

from ontolens.ranking.cosines import by_trained_model
from ontolens.ranking.protocol import Ranking, Request


def rank(request: Request) -> Ranking:
    return by_trained_model(request, "doc2vec", "Document vector: cosine with the query")
