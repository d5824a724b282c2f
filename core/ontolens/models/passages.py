"""Splits a text into passages that fit a model, between paragraphs or sentences where it can."""

import re
from collections.abc import Callable, Iterator

Spans = list[tuple[int, int]]

_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n\s*|(?<=[.!?。！？])[^\S\n]*\n\s*")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[。！？]\s*")
_SPACE = re.compile(r"\s+")
_SHORT_PARAGRAPH = 64  # tokens; a heading or a line of dialogue says too little alone
_LONGEST_TOKEN = 12  # characters, on average, beyond which a stretch is split without being counted


def split_passages(text: str, count: Callable[[str], int], limit: int) -> Spans:
    """At least one. They cover the text, and none has more than `limit` tokens by `count`."""
    if len(text) <= limit * _LONGEST_TOKEN and count(text) <= limit:
        return [(0, len(text))]
    starts, size, is_remainder = [0], 0, False
    for paragraph in _between(_PARAGRAPH_END, text, 0, len(text)):
        is_due = size >= _SHORT_PARAGRAPH or is_remainder
        for sentence in sentences(text, *paragraph):
            for start, tokens in _pieces(text, *sentence, count, limit):
                if size and (is_due or size + tokens > limit):
                    starts.append(start)
                    size, is_remainder = 0, start > paragraph[0]
                size += tokens
                is_due = False
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def sentences(text: str, start: int, end: int) -> Spans:
    return _between(_SENTENCE_END, text, start, end)


def _between(boundary: re.Pattern[str], text: str, start: int, end: int) -> Spans:
    cuts = [it.end() for it in boundary.finditer(text, start, end) if it.end() < end]
    return list(zip([start, *cuts], [*cuts, end], strict=True))


def _pieces(
    text: str, start: int, end: int, count: Callable[[str], int], limit: int
) -> Iterator[tuple[int, int]]:
    """The start and token count of each part of a stretch, halved until the parts fit."""
    if end - start <= limit * _LONGEST_TOKEN and (
        (tokens := count(text[start:end])) <= limit or end - start == 1
    ):
        yield start, tokens
        return
    middle = (start + end) // 2
    if space := _SPACE.search(text, middle, (middle + end) // 2):
        middle = space.end()
    yield from _pieces(text, start, middle, count, limit)
    yield from _pieces(text, middle, end, count, limit)
