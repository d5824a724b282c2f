"""What counts as a word, and the form in which it is indexed."""

import unicodedata
from enum import IntEnum
from typing import NamedTuple

import regex

# Scripts that don't put spaces between words. Each of their characters is a token.
_UNSPACED = r"[[\p{L}\p{Nl}]&&[\p{Han}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
_LETTER = rf"[[\p{{L}}\p{{N}}]--{_UNSPACED}]"
_INVISIBLE = "\u00ad\u200c\u200d\u2060"
_RUN = rf"{_LETTER}[{_LETTER}\p{{M}}{_INVISIBLE}]*+"
TOKEN = regex.compile(
    rf"""[A-Za-z0-9]++(?![^\x00-\x7f]|['+\#])          # the common case, decided quickly
    | (?:[cdjlmnstCDJLMNST]|[qQ]u)(?=['’]{_LETTER}{{2}})  # an elided article: l'homme
    | {_RUN}(?:['’]{_RUN})*+(?:(?:\+\+|(?<=\b\p{{L}})\#)(?!{_LETTER}))?  # don't, C++, C#
    | (?={_UNSPACED})\X""",
    regex.VERBOSE | regex.V1,
)
_UNSPACED_START = regex.compile(_UNSPACED, regex.V1)
# Cyrillic й is a letter of its own, and Russian endings depend on it.
_ACCENT = regex.compile(
    rf"(?!(?<=и)\u0306)[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\ufe00-\ufe0f{_INVISIBLE}]"
)
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ı": "i", "’": "'", "ʼ": "'"}
)
_SENTENCE_END = regex.compile(r"[.!?。！？]")
_PUNCTUATION = regex.compile(r"[,;:()\[\]{}\"“”|—…，、；：（）]")


class Gap(IntEnum):
    """What separates a token from the one before it."""

    NONE = 0
    LINE = 1  # a line break, which may be a mere wrap
    PUNCTUATION = 2
    SENTENCE = 3
    FIELD = 4


class Case(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2  # two letters or more
    UNCASED = 3  # digits, and scripts with no capitals


class Token(NamedTuple):
    spelling: str
    word: str
    start: int
    end: int


def tokenise(text: str) -> list[Token]:
    return [Token(found[0], fold(found[0]), *found.span()) for found in TOKEN.finditer(text)]


def words_of(text: str) -> list[str]:
    return [fold(spelling) for spelling in TOKEN.findall(text)]


def fold(spelling: str) -> str:
    """A token without case, accents, ligatures, apostrophes or a possessive ending."""
    if spelling.isascii():
        word = spelling.lower()
    else:
        bare = _ACCENT.sub("", unicodedata.normalize("NFKD", spelling).casefold())
        word = unicodedata.normalize("NFC", bare).translate(_PLAIN_LETTERS)
    return word.removesuffix("'s").replace("'", "") or spelling


def is_unspaced(word: str) -> bool:
    return not word.isascii() and _UNSPACED_START.match(word) is not None


def case_of(spelling: str) -> Case:
    if spelling.islower():
        return Case.LOWER
    if spelling.isupper():
        return Case.UPPER if len(spelling) > 1 else Case.CAPITALISED
    return Case.UNCASED if spelling == spelling.lower() else Case.CAPITALISED


def gap_of(between: str) -> Gap:
    if not between:
        return Gap.NONE
    if _SENTENCE_END.search(between):
        return Gap.SENTENCE
    return Gap.PUNCTUATION if _PUNCTUATION.search(between) else Gap.NONE
