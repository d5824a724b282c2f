"""Many texts tokenised at once, into arrays. The tokens are those of `tokens.tokenise`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np

from ontolens.arrays.ops import Ints, members, offsets_of
from ontolens.arrays.strings import keys_of
from ontolens.text.tokens import TOKEN, Gap, case_of, fold, gap_of

_LINE_BREAK = "\x01"  # stands in for a newline, which splitting would lose


@dataclass(frozen=True)
class TokenBatch:
    words: list[str]
    """The distinct words, sorted."""
    stream: Ints
    """For each token, its word's number."""
    cases: Ints
    gaps: Ints
    starts: Ints
    """The first token of each text, and the total."""

    @cached_property
    def keys(self) -> Ints:
        """The key of each of the words."""
        return keys_of(self.words)


def numbered(items: Iterable[str], numbers: defaultdict[str, int]) -> Ints:
    return np.fromiter(map(numbers.__getitem__, items), np.int32)


def new_numbering() -> defaultdict[str, int]:
    return defaultdict(count().__next__)


def analyse(texts: Sequence[str]) -> TokenBatch:
    # No token holds white space, so each distinct chunk between spaces is tokenised only once.
    chunk_numbers = new_numbering()
    per_text = [numbered(text.replace("\n", f" {_LINE_BREAK} ").split(), chunk_numbers) for text in texts]
    chunks = np.concatenate([np.zeros(0, np.int32), *per_text])
    spellings, inner_gaps, sizes, gaps_after = _tokenise_chunks(chunk_numbers)

    spelling_numbers = new_numbering()
    spelled = numbered(spellings, spelling_numbers)
    folded = [fold(spelling) for spelling in spelling_numbers]
    words = sorted(set(folded))
    word_numbers = dict(zip(words, count()))
    word_of = np.fromiter(map(word_numbers.__getitem__, folded), np.int32)
    cases = np.fromiter(map(case_of, spelling_numbers), np.uint8)

    places = members(offsets_of(sizes), chunks)[1]
    firsts = offsets_of(sizes[chunks])
    gaps = np.append(inner_gaps[places], np.uint8(0))
    trailing = gaps_after[chunks]
    marked = trailing.nonzero()[0]
    np.maximum.at(gaps, firsts[marked + 1], trailing[marked])
    starts = firsts[offsets_of([len(part) for part in per_text])]
    return TokenBatch(words, word_of[spelled][places], cases[spelled][places], gaps[:-1], starts)


def _tokenise_chunks(chunks: Iterable[str]) -> tuple[list[str], Ints, Ints, Ints]:
    """All their tokens, the gap before each token, each chunk's number of tokens, and the gap after it."""
    spellings: list[str] = []
    gaps: list[int] = []
    sizes = []
    gaps_after = []
    for chunk in chunks:
        if chunk.isascii() and chunk.isalnum():
            spellings.append(chunk)
            gaps.append(0)
            sizes.append(1)
            gaps_after.append(0)
            continue
        before = len(spellings)
        end = 0
        for found in TOKEN.finditer(chunk):
            spellings.append(found[0])
            gaps.append(gap_of(chunk[end : found.start()]))
            end = found.end()
        sizes.append(len(spellings) - before)
        gaps_after.append(Gap.LINE if chunk == _LINE_BREAK else gap_of(chunk[end:]))
    return spellings, np.array(gaps, np.uint8), np.array(sizes, np.int64), np.array(gaps_after, np.uint8)
