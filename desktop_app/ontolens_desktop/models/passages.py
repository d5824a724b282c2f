"""Cuts a document into parts that are quick to show, and a part into runs of text that look alike."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from ontolens.results import Highlight, Preview, Span

PART_LENGTH = 12_000


class Run(NamedTuple):
    text: str
    highlight: Highlight | None = None
    is_page_label: bool = False


class Passages:
    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self.matches = [highlight for highlight in preview.highlights if highlight.in_query]
        self._highlight_starts = [highlight.start for highlight in preview.highlights]
        self._page_starts = [start for start, _ in preview.pages]
        self.parts = list(self._cut())

    def part_at(self, offset: int) -> int:
        return bisect_right(self.parts, offset, key=lambda part: part.start) - 1

    def page_at(self, offset: int) -> str:
        number = bisect_right(self._page_starts, offset) - 1
        return self.preview.pages[number][1] if number >= 0 else ""

    def numbered_page(self, number: int) -> Span:
        """Where the text of a PDF's page is. A blank page has none."""
        labels = [label for _, label in self.preview.pages]
        if (label := f"page {number}") not in labels:
            return Span(0, 0)
        place = labels.index(label)
        return Span(*[*self._page_starts, len(self.preview.text)][place : place + 2])

    def page_number_at(self, offset: int) -> int:
        return int(self.page_at(offset).removeprefix("page ") or 1)

    def runs(self, part: Span) -> Iterator[Run]:
        text = self.preview.text
        labels = self.preview.pages[_within(self._page_starts, part)]
        highlights = self.preview.highlights[_within(self._highlight_starts, part)]
        marks = [(start, start, Run(label, is_page_label=True)) for start, label in labels]
        marks += [(each.start, each.end, Run(text[each.start : each.end], each)) for each in highlights]
        place = part.start
        for start, end, run in sorted(marks, key=lambda mark: mark[:2]):
            yield Run(text[place:start])
            yield run
            place = max(place, end)
        yield Run(text[place : part.end])

    def _cut(self) -> Iterator[Span]:
        """At a page if one is near, else at a line, else at a space; never inside a highlight."""
        text, start = self.preview.text, 0
        while len(text) - start > PART_LENGTH:
            near = Span(start + PART_LENGTH // 2, start + PART_LENGTH)
            pages = self._page_starts[_within(self._page_starts, near)]
            end = (
                pages[-1] if pages else text.rfind("\n", *near) + 1 or text.rfind(" ", *near) + 1 or near.end
            )
            if before := bisect_left(self._highlight_starts, end):
                end = max(end, self.preview.highlights[before - 1].end)
            yield Span(start, end)
            start = end
        yield Span(start, len(text))


def _within(starts: list[int], span: Span) -> slice:
    return slice(bisect_left(starts, span.start), bisect_left(starts, span.end))
