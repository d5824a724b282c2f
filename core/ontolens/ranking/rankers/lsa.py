"""Latent semantic analysis (Deerwester et al., 1990)."""

from ontolens.ranking.cosines import by_trained_model
from ontolens.ranking.protocol import Ranking, Request


def rank(request: Request) -> Ranking:
    return by_trained_model(request, "lsa", "Topics: cosine with the query")
