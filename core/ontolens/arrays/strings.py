"""Strings in arrays: tables to read them from, and keys to find them by."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from ontolens.arrays.ops import Ints, narrowest

_CODING = ("utf-8", "surrogatepass")  # file names need not be valid Unicode


def key_of(text: str, seed: int = 0) -> int:
    """A 63-bit hash that is the same on every machine."""
    return xxh3_64_intdigest(text.encode(*_CODING), seed) >> 1


def keys_of(texts: Iterable[str], seed: int = 0) -> Ints:
    return np.array([key_of(text, seed) for text in texts], np.int64)


def string_arrays(name: str, strings: Sequence[str]) -> dict[str, NDArray[Any]]:
    """The arrays behind a `StringTable`."""
    text = "\0".join([*strings, ""])
    if text.count("\0") != len(strings):
        text = "\0".join([*(string.replace("\0", "\ufffd") for string in strings), ""])
    data = np.frombuffer(text.encode(*_CODING), np.uint8)
    offsets = np.concatenate([[0], (data == 0).nonzero()[0] + 1])
    return {f"{name}.text": data, f"{name}.offsets": narrowest(offsets)}


class StringTable:
    """A list of strings that decodes only those asked for."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], name: str) -> None:
        self._text = arrays[f"{name}.text"].data
        self._offsets = arrays[f"{name}.offsets"].data

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, index: int) -> str:
        return str(self._text[self._offsets[index] : self._offsets[index + 1] - 1], *_CODING)

    def between(self, start: int, end: int) -> list[str]:
        return str(self._text[self._offsets[start] : self._offsets[end]], *_CODING).split("\0")[:-1]

    def all(self) -> list[str]:
        return self.between(0, len(self))

    def __contains__(self, text: str) -> bool:
        """In a table that is sorted."""
        place = self.first_from(text)
        return place < len(self) and self[place] == text

    def prefix_range(self, prefix: str) -> tuple[int, int]:
        """The strings that start with the prefix, in a table that is sorted."""
        return self.first_from(prefix), self.first_from(prefix + "\U0010ffff")

    def first_from(self, text: str) -> int:
        return bisect_left(self, text)
