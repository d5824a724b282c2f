"""All of SCRD (Liu and Li, 2012, Version 2): groups of like relevance, each ordered by importance."""

from dataclasses import replace

from ontolens.ranking.protocol import Ranking, Request
from ontolens.ranking.rankers import scrd_relevance


def rank(request: Request) -> Ranking:
    return replace(scrd_relevance.rank(request), uses_importance=True)
