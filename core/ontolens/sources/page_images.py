"""A page of a PDF as a picture, with the places of chosen words.

PDFium is not thread-safe and a bad file can crash it, so call this in a child process.
"""

import contextlib
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ontolens.errors import SourceError
from ontolens.text.tokens import tokenise, words_of

if TYPE_CHECKING:
    import pypdfium2

MOST_PIXELS = 12_000_000

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""


class PageImage(NamedTuple):
    number: int
    pages: int
    width: int
    height: int
    stride: int
    pixels: bytes
    """Three bytes to a pixel: red, green and blue."""
    marks: tuple[tuple[Box, ...], ...]
    """For each span, a box on each of its lines. It has none if its words are not set as text."""


def render_page(
    path: str, number: int, width: int, text: str = "", spans: Sequence[tuple[int, int]] = ()
) -> PageImage:
    """Pages count from 1. `text` is the page as it was indexed, and `spans` are the parts of it to find."""
    import pypdfium2 as pdfium  # the caller's process needs only this function's name

    try:
        with contextlib.closing(pdfium.PdfDocument(path)) as pdf:
            pdf.init_forms()
            if not 1 <= number <= len(pdf):
                raise SourceError(f"{path} has no page {number:,}.")
            page = pdf[number - 1]
            size = page.get_size()
            scale = min(width / size[0], math.sqrt(MOST_PIXELS / math.prod(size)))
            bitmap = page.render(
                scale=scale, rev_byteorder=True, force_bitmap_format=pdfium.raw.FPDFBitmap_BGR
            )
            marks = _marks(page, bitmap, text, spans) if spans else ()
            pixels = bytes(bitmap.buffer)
            return PageImage(number, len(pdf), bitmap.width, bitmap.height, bitmap.stride, pixels, marks)
    except OSError:
        raise SourceError(f"{path} is not there. It has been moved, or its drive is offline.") from None
    except pdfium.PdfiumError:
        raise SourceError(f"Page {number:,} of {path} can't be drawn.") from None


def _marks(
    page: "pypdfium2.PdfPage", bitmap: "pypdfium2.PdfBitmap", text: str, spans: Sequence[tuple[int, int]]
) -> tuple[tuple[Box, ...], ...]:
    """The third "pump" of the indexed text is the third on the page, however its lines are broken."""
    from pypdfium2.raw import FPDFText_GetUnicode

    characters, to_bitmap = page.get_textpage(), bitmap.get_posconv(page).to_bitmap
    codes = (FPDFText_GetUnicode(characters, place) for place in range(characters.count_chars()))
    printed, indexed = _Letters("".join(chr(min(code, 0x10FFFF)) for code in codes)), _Letters(text)

    def boxes(start: int, end: int) -> list[Box]:
        found = []
        for line in range(characters.count_rects(start, end - start)):
            left, bottom, right, top = characters.get_rect(line)
            xs, ys = zip(to_bitmap(left, top), to_bitmap(right, bottom), strict=True)
            found.append((min(xs), min(ys), max(xs), max(ys)))
        return found

    marks = []
    for start, end in spans:
        wanted = "".join(words_of(text[start:end]))
        earlier = sum(other < start for other, _ in indexed.places_of(wanted))
        place = printed.places_of(wanted)[earlier : earlier + 1]
        marks.append(tuple(boxes(*place[0])) if place else ())
    return tuple(marks)


class _Letters:
    """A text's words run together, so that a hyphen at the end of a line makes no difference."""

    def __init__(self, text: str) -> None:
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        tokens, length = tokenise(text), 0
        for token in tokens:
            self._starts[length] = token.start
            length += len(token.word)
            self._ends[length] = token.end
        self._letters = "".join(token.word for token in tokens)

    def places_of(self, wanted: str) -> list[tuple[int, int]]:
        places = []
        at = self._letters.find(wanted) if wanted else -1
        while at >= 0:
            if at in self._starts and at + len(wanted) in self._ends:
                places.append((self._starts[at], self._ends[at + len(wanted)]))
            at = self._letters.find(wanted, at + 1)
        return places
