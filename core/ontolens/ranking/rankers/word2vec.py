"""Word2Vec (Mikolov et al., 2013): texts as weighted sums of their words' vectors."""

from ontolens.ranking.cosines import by_trained_model
from ontolens.ranking.protocol import Ranking, Request


def rank(request: Request) -> Ranking:
    return by_trained_model(request, "word2vec", "Word vectors: cosine with the query")
