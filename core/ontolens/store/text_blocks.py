"""Stored text, compressed in blocks so that a snippet never costs a whole document."""

import re
import threading
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import zstandard

from ontolens.arrays.file import Arrays
from ontolens.arrays.ops import Ints, members, narrowest, offsets_of
from ontolens.errors import DamagedIndexError
from ontolens.text.tokens import TOKEN

BLOCK_CHARACTERS = 3000
_CODING = ("utf-8", "surrogatepass")
# Cutting before these leaves every token, and the gap before it, as it was.
_CUT = re.compile(r"[\s。，、！？]")
_local = threading.local()  # a decompressor serves one thread at a time


def split_blocks(text: str) -> list[str]:
    """At least one, even if it is empty."""
    blocks = []
    start = 0
    while cut := _CUT.search(text, start + BLOCK_CHARACTERS):
        blocks.append(text[start : cut.start()])
        start = cut.start()
    return [*blocks, text[start:]]


class Blocks(NamedTuple):
    """Compressed blocks on their way into a segment."""

    data: Ints
    sizes: Ints
    characters: Ints
    tokens: Ints
    per_row: Ints

    def arrays(self) -> Arrays:
        return {
            "block_data": self.data,
            "block_offsets": narrowest(offsets_of(self.sizes)),
            "block_characters": narrowest(offsets_of(self.characters)),
            "block_tokens": narrowest(offsets_of(self.tokens)),
            "row_blocks": narrowest(offsets_of(self.per_row)),
        }


def compress_blocks(rows: Sequence[Sequence[str]], tokens: Ints) -> Blocks:
    compress = zstandard.ZstdCompressor(level=1).compress
    texts = [block for blocks in rows for block in blocks]
    packed = [compress(text.encode(*_CODING)) for text in texts]
    data = np.frombuffer(b"".join(packed), np.uint8)
    sizes, characters, per_row = (np.fromiter(map(len, it), np.int64) for it in (packed, texts, rows))
    return Blocks(data, sizes, characters, tokens, per_row)


class Passage(NamedTuple):
    text: str
    first_character: int
    first_token: int
    """Both counted from the start of the document's body."""


class TextBlocks:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._data = arrays["block_data"].data
        self._offsets = arrays["block_offsets"].data
        self._characters = arrays["block_characters"].data
        self._tokens = arrays["block_tokens"].data
        self._row_blocks = arrays["row_blocks"].data

    def blocks(self, row: int) -> list[str]:
        return [self._block(block) for block in range(self._row_blocks[row], self._row_blocks[row + 1])]

    def text(self, row: int) -> str:
        return "".join(self.blocks(row))

    def passage(self, row: int, first_token: int, end_token: int) -> Passage:
        """The blocks that hold these tokens of the body."""
        base, limit = self._row_blocks[row], self._row_blocks[row + 1]
        origin = self._tokens[base]
        first = bisect_right(self._tokens, origin + first_token, base + 1, limit) - 1
        end = bisect_left(self._tokens, origin + end_token, first + 1, limit)
        text = "".join([self._block(block) for block in range(first, end)])
        return Passage(text, self._characters[first] - self._characters[base], self._tokens[first] - origin)

    def token_at(self, row: int, character: int) -> int:
        """The number of the body's tokens that start before this character."""
        base, limit = self._row_blocks[row], self._row_blocks[row + 1]
        character += self._characters[base]
        block = bisect_right(self._characters, character, base + 1, limit) - 1
        before = TOKEN.findall(self._block(block)[: character - self._characters[block]])
        return self._tokens[block] - self._tokens[base] + len(before)

    def take(self, rows: Ints) -> Blocks:
        """These sorted rows' blocks, still compressed."""
        arrays = self._arrays
        blocks = members(arrays["row_blocks"], rows)[1]
        is_taken = np.bincount(blocks, minlength=len(self._offsets) - 1) > 0
        data = arrays["block_data"][is_taken.repeat(np.diff(arrays["block_offsets"]))]
        sizes = (
            np.diff(arrays[name])[blocks] for name in ("block_offsets", "block_characters", "block_tokens")
        )
        return Blocks._make([data, *sizes, np.diff(arrays["row_blocks"])[rows]])

    def _block(self, block: int) -> str:
        if not hasattr(_local, "decompress"):
            _local.decompress = zstandard.ZstdDecompressor().decompress
        try:
            return str(
                _local.decompress(self._data[self._offsets[block] : self._offsets[block + 1]]), *_CODING
            )
        except (zstandard.ZstdError, UnicodeDecodeError) as error:
            raise DamagedIndexError("Stored text is damaged") from error
