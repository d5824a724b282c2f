"""Many texts tokenised at once, into arrays. The tokens are those of `tokens.tokenise`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count

import numpy as np
import regex

from ontolens.arrays.ops import Ints, members, offsets_of
from ontolens.arrays.strings import keys_of
from ontolens.text.tokens import TOKEN, Gap, case_of, fold, gap_of

_LINE_BREAK = "\x01"  # stands in for a newline, which splitting would lose
_SPACED_LINE_BREAK = f" {_LINE_BREAK} "
_TOKEN_OR_SPACE = regex.compile(rf"(\ |{TOKEN.pattern})", TOKEN.flags)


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
    number_of = chunk_numbers.__getitem__
    numbers: list[int] = []
    text_starts = [0]
    for text in texts:
        numbers += map(number_of, text.replace("\n", _SPACED_LINE_BREAK).split())
        text_starts.append(len(numbers))
    chunks = np.fromiter(numbers, np.int32, len(numbers))
    spellings, inner_gaps, sizes, gaps_after = _tokenise_chunks(list(chunk_numbers))
    if _LINE_BREAK in chunk_numbers:
        gaps_after[chunk_numbers[_LINE_BREAK]] = Gap.LINE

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
    return TokenBatch(words, word_of[spelled][places], cases[spelled][places], gaps[:-1], firsts[text_starts])


def _tokenise_chunks(chunks: list[str]) -> tuple[list[str], Ints, Ints, Ints]:
    """All their tokens, the gap before each token, each chunk's number of tokens, and the gap after it."""
    pieces = _TOKEN_OR_SPACE.split(" ".join([*chunks, ""]))  # a space ends each chunk
    found, between_numbers = pieces[1::2], new_numbering()
    betweens = numbered(pieces[:-1:2], between_numbers)
    gaps = np.fromiter(map(gap_of, between_numbers), np.uint8)[betweens]
    is_token = [piece != " " for piece in found]
    is_end = ~np.array(is_token, np.bool_)
    sizes = np.bincount(offsets_of(is_end)[:-1], minlength=len(chunks)) - 1
    return list(compress(found, is_token)), gaps[~is_end], sizes, gaps[is_end]
