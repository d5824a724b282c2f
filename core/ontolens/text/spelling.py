"""Words that are spelt nearly alike."""

from collections.abc import Sequence


def allowed_typos(word: str) -> int:
    """Short words and codes have too many close neighbours to guess from."""
    if len(word) < 4 or not word.isalpha():
        return 0
    return 1 if len(word) < 8 else 2


def near_words(word: str, candidates: Sequence[str], edits: int) -> list[tuple[str, int]]:
    """Candidates within so many edits, nearest first, with their distances. A swap is one edit."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    found = process.extract(word, candidates, scorer=OSA.distance, score_cutoff=edits, limit=None)
    return [(near, int(distance)) for near, distance, _ in found]
