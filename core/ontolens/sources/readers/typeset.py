"""Undoes typesetting: ligatures, words broken at line ends, and lines wrapped inside a paragraph."""

import functools
import itertools
import re
import unicodedata

from ontolens.sources.activity import note_progress
from ontolens.sources.compose import clean

_LIGATURE = re.compile("[\ufb00-\ufb06\u2f00-\u2fd5]")  # Fonts also map Chinese characters to their radicals.
# PDFium replaces most hyphens at line ends, and the line end too, with one of these.
_PDFIUM_BREAK = re.compile("[\ufffe\x02][\r\n]*")
_SOFT_BREAK = re.compile("\xad *\n")
_WORD_BEFORE = re.compile(r"\w+$")
_WORD_AFTER = re.compile(r"\w+")
_BREAK = re.compile(r"[-\u2010](?<=\w.) ?\n(?=\w)")
_WORD = re.compile(r"\w+(?:-\w+)*")
_LONGEST_WORD = 50
_UNSPACED_SCRIPT = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]{2}")
_SENTENCE_ENDS = tuple(".!?:。！？")
_FULL_LINE = 0.8


def reflow(pages: list[str]) -> list[str]:
    """The same pages with whole words, and a line for each paragraph."""
    pages = [_plain_characters(page) for page in pages]
    spelling = _Spelling(pages)
    return [_unwrap(_BREAK.sub(spelling.mend, page)) for page in pages]


def _plain_characters(page: str) -> str:
    page = _SOFT_BREAK.sub("", clean(_PDFIUM_BREAK.sub("-\n", page)))
    return _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), page)


class _Spelling:
    """Tells a hyphen that belongs to a word (long-term) from one that only broke it (inter-national)."""

    def __init__(self, pages: list[str]) -> None:
        self._pages = pages

    @functools.cached_property
    def _words(self) -> set[str]:
        chunks = {chunk for page in self._pages for chunk in page.lower().split()}
        return set(_WORD.findall(" ".join(chunks)))

    def mend(self, hyphen: re.Match[str]) -> str:
        page, start = hyphen.string, hyphen.start()
        before = _WORD_BEFORE.search(page[max(0, start - _LONGEST_WORD) : start])
        after = _WORD_AFTER.match(page, hyphen.end())
        return "" if before and after and self._is_one_word(before[0], after[0]) else "-"

    def _is_one_word(self, left: str, right: str) -> bool:
        if not (left[-1].isalpha() and right[0].isalpha()):
            return False
        joined, hyphenated = f"{left}{right}".lower(), f"{left}-{right}".lower()
        # The author's own spelling elsewhere is the best evidence, and holds in any language.
        if (joined in self._words) != (hyphenated in self._words):
            return joined in self._words
        if left[-1].isupper() != right[0].isupper() and len(left) > 1:
            return False
        # The hyphenated form is asked first because the dictionary also has "longterm".
        if _is_english(hyphenated):
            return False
        if _is_english(joined) or _is_english(left + right):
            return True
        return not ("the" in self._words and _is_english(left) and _is_english(right))


def _is_english(word: str) -> bool:
    import simplemma

    return simplemma.is_known(word, "en")


def _unwrap(page: str) -> str:
    note_progress()
    lines = [line.strip() for line in page.split("\n")]
    full = _FULL_LINE * sorted(map(len, lines))[len(lines) * 3 // 4]
    pieces = [lines[0]]
    for line, following in itertools.pairwise(lines):
        wrapped = following[:1].islower() or (
            len(line) >= max(full, 20) and not line.endswith(_SENTENCE_ENDS)
        )
        if not following:
            continue
        if not (line and wrapped):
            pieces.append("\n")
        elif not _UNSPACED_SCRIPT.match(line[-1] + following[0]):
            pieces.append(" ")
        pieces.append(following)
    return "".join(pieces)
