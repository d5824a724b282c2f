"""What is looked up in the store, and what comes back."""

from enum import IntEnum
from typing import NamedTuple

from ontolens.arrays.ops import Ints
from ontolens.arrays.strings import key_of

# Under seeds that are close, short texts that differ in one letter get the same key.
WORD_SEED, STEM_SEED = 0, 0x9E3779B97F4A7C15


class Field(IntEnum):
    """In the order that a document's tokens are stored."""

    NAME = 0
    TITLE = 1
    BODY = 2


class TextTerm(NamedTuple):
    """Matches any of its keys' words, and any of its phrases."""

    label: str
    keys: tuple[int, ...] = ()
    """From `word_key` and `stem_key`."""
    phrases: tuple[tuple[str, ...], ...] = ()
    slop: int = 1
    """How far each word of a phrase may be after the one before."""
    field: Field | None = None
    preceded_by: tuple[tuple[int, ...], ...] = ()
    """Keys for each of the words that must come just before a word of `keys`."""

    @property
    def is_plain(self) -> bool:
        """Whether its postings can be read off, with no look at the stream."""
        return not self.phrases and not self.preceded_by and self.field is None


class Postings(NamedTuple):
    rows: Ints
    """Sorted."""
    counts: Ints


def word_key(word: str) -> int:
    return key_of(word, WORD_SEED)


def stem_key(stem: str) -> int:
    return key_of(stem, STEM_SEED)
