"""Chooses the stretch of a document that best shows why it was found."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from ontolens.results import Span
from ontolens.searching.marks import Mark
from ontolens.store.text_blocks import TextBlocks
from ontolens.text.tokens import TOKEN

SNIPPET_TOKENS = 32
_LEAD_TOKENS = 4
_MOST_WINDOWS = 300
_MOST_CHARACTERS = 600
_WHITE_SPACE = re.compile("[\n\t\r\f\v\u2028\u2029]")


class Snippet(NamedTuple):
    text: str
    highlights: tuple[Span, ...]
    position: int
    """Of its first highlight, or else its start, in the document's text."""


def make_snippet(
    text: TextBlocks, row: int, marks: Sequence[Mark], weights: Sequence[float], within: Span | None
) -> Snippet:
    """`within` confines it to a stretch of the text."""
    low, high = (text.token_at(row, within.start), text.token_at(row, within.end)) if within else (0, 2**62)
    marks = [it for it in marks if low <= it.start < high]
    first = _best_start(marks, weights) if marks else low
    first = low if first - low <= 2 * _LEAD_TOKENS else first - _LEAD_TOKENS
    passage = text.passage(row, first, first + SNIPPET_TOKENS + 1)
    skipped = first - passage.first_token
    # Splitting passes over tokens twice as fast as matching them one by one.
    resume = len(passage.text) - len(TOKEN.split(passage.text, skipped)[-1]) if skipped else 0
    spans = [it.span() for it in islice(TOKEN.finditer(passage.text, resume), SNIPPET_TOKENS + 1)]
    is_cut = len(spans) > SNIPPET_TOKENS
    del spans[SNIPPET_TOKENS:]
    start = spans[0][0] if spans and first else len(passage.text) - len(passage.text.lstrip())
    end = spans[-1][1] if is_cut else len(passage.text.rstrip())
    shown = [
        (spans[it.start - first][0], spans[min(it.end - first, len(spans)) - 1][1])
        for it in marks
        if 0 <= it.start - first < len(spans)
    ]
    if shown and shown[0][0] - start > _MOST_CHARACTERS // 2:
        start = shown[0][0]
    if end - start > _MOST_CHARACTERS:
        end, is_cut = start + _MOST_CHARACTERS, True
    opening = "…" if first else ""
    shift = len(opening) - start
    highlights = [Span(low + shift, min(high, end) + shift) for low, high in merge_spans(shown) if low < end]
    words = _WHITE_SPACE.sub(" ", passage.text[start:end])
    position = passage.first_character + (shown[0][0] if shown else start)
    return Snippet(f"{opening}{words}{'…' if is_cut else ''}", tuple(highlights), position)


def merge_spans(spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """Of spans in order of their starts, those that overlap or touch become one."""
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged


def page_at(pages: Sequence[tuple[int, str]], position: int) -> str:
    place = bisect_right(pages, position, key=lambda page: page[0])
    return pages[place - 1][1] if place else ""


def _best_start(marks: Sequence[Mark], weights: Sequence[float]) -> int:
    """The first mark of the window that covers the most of the query."""
    starts = [it.start for it in marks]
    targets = [it.target for it in marks]
    places: Sequence[int] = range(len(marks))
    if len(marks) > _MOST_WINDOWS:
        places = sorted(sorted(places, key=lambda it: -weights[targets[it]])[:_MOST_WINDOWS])

    def worth(place: int) -> float:
        end = bisect_right(starts, starts[place] + SNIPPET_TOKENS - 3 * _LEAD_TOKENS, place)
        return sum([weights[target] for target in set(targets[place:end])])

    return starts[max(places, key=worth)]
