"""What the text of documents says for `auto`."""

from ontolens.explanation import Explanation
from ontolens.ranking.rankers.bm25 import word_score


class TextEvidence:
    passage = None

    def __init__(self, request, terms, trust) -> None:
        self._words = word_score(request, terms).scaled_to_best(request.snapshot.documents.size)

    def eligible(self, mask):
        return mask

    def parts(self, share: float):
        return [self._words.weighted(Explanation(share, "share of words for this query"))]
