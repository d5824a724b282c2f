"""What the text of documents says for `auto`."""

from ontolens.explanation import Explanation
from ontolens.ranking.protocol import Request
from ontolens.ranking.rankers.bm25 import word_score
from ontolens.ranking.scores import Sum
from ontolens.ranking.semantic import Meaning


class TextEvidence:
    def __init__(self, request: Request, meaning: Meaning | None) -> None:
        self._words = word_score(request, request.query.terms).scaled_to_best(request.snapshot.documents.size)

    def parts(self, share: float) -> list[Sum]:
        """Together they reach at most `share`."""
        return [self._words.weighted(Explanation(share, "share of words for this query"))]
