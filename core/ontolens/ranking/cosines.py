"""What the rankers by vectors share: building a model on first use, and cosines as a ranking."""

from ontolens.arrays.ops import Floats
from ontolens.models import upkeep
from ontolens.models.trained import FLOOR, trained_index
from ontolens.ranking.protocol import Ranking, Request
from ontolens.ranking.scores import Part, Sum

NOTHING = Ranking(Sum("Relevance", []))


def prepare(request: Request, ranker: str) -> None:
    needs = (ranker, request.snapshot, request.settings, request.models)
    if request.query.terms and request.snapshot.documents.count and not upkeep.is_prepared(*needs):
        upkeep.prepare(*needs, request.monitor, download=True)


def by_cosine(label: str, cosines: Floats, floor: float) -> Ranking:
    """Every document is a little like any query, so one below the floor is no hit."""
    return Ranking(Sum("Relevance", [Part(label, None, cosines * (cosines >= floor))]), is_fraction=True)


def by_trained_model(request: Request, kind: str, label: str) -> Ranking:
    prepare(request, kind)
    index = trained_index(request.snapshot, kind, request.models)
    if not index or (vector := index.query_vector(request.query.terms)) is None:
        return NOTHING
    return by_cosine(label, index.similarities(vector), FLOOR)
