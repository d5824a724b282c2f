"""What a segment records about each row: one document, or one thing that could not be read."""

import datetime
import json
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ontolens.arrays.file import Arrays
from ontolens.arrays.ops import Ints, Mask, narrowest
from ontolens.arrays.strings import StringTable, string_arrays
from ontolens.sources.document import MEMBER_SEPARATOR
from ontolens.text.batch import new_numbering, numbered

RETRY = -1
"""As a file's time, it makes the next refresh read the file again."""

_SHARED = ("path", "kind", "author", "problem")  # strings that many rows repeat
_OWN = ("record_id", "member", "title", "pages")
_NUMBERS = ("size", "modified_ns", "day", "fingerprint")


class Row(NamedTuple):
    path: str
    size: int
    modified_ns: int
    record_id: str = ""
    member: str = ""
    title: str = ""
    kind: str = ""
    author: str = ""
    problem: str = ""
    """Why it is not searchable. Empty for a document."""
    day: int = 0
    """The ordinal of its date, or 0."""
    fingerprint: int = 0
    """A hash of its title and text, which survives a rename."""
    pages: str = ""
    """From `encode_pages`."""

    @property
    def file_name(self) -> str:
        """Of the archive's member or the attachment, if it is one."""
        return os.path.basename(self.member.rpartition(MEMBER_SEPARATOR)[2] or self.path)

    @property
    def searchable_name(self) -> str:
        """A corpus's name says nothing about one of its records."""
        return "" if self.record_id or self.problem else os.path.splitext(self.file_name)[0]

    @property
    def date(self) -> datetime.date | None:
        return datetime.date.fromordinal(self.day) if self.day else None


def encode_pages(pages: Sequence[tuple[int, str]]) -> str:
    return json.dumps(pages, separators=(",", ":")) if pages else ""


def decode_pages(pages: str) -> list[tuple[int, str]]:
    return [(start, label) for start, label in json.loads(pages)] if pages else []


def row_arrays(rows: Sequence[Row]) -> Arrays:
    columns = dict(zip(Row._fields, zip(*rows, strict=True), strict=True))
    arrays: Arrays = {name: np.array(columns[name], np.int64) for name in _NUMBERS}
    for name in _OWN:
        arrays |= string_arrays(name, columns[name])
    for name in _SHARED:
        numbers = new_numbering()
        arrays[name] = narrowest(numbered(columns[name], numbers))
        arrays |= string_arrays(name, list(numbers))
    return arrays


class RowTable:
    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._strings = {name: StringTable(arrays, name) for name in (*_SHARED, *_OWN)}
        self._columns = [
            (None if it in _OWN else arrays[it].data, self._strings.get(it)) for it in Row._fields
        ]

    def __len__(self) -> int:
        return len(self._arrays["day"])

    def __getitem__(self, row: int) -> Row:
        values: list[Any] = []
        for numbers, strings in self._columns:
            number = row if numbers is None else numbers[row]
            values.append(number if strings is None else strings[number])
        return Row._make(values)

    def numbers(self, name: str) -> Ints:
        return self._arrays[name]

    def shared(self, name: str) -> tuple[list[str], Ints]:
        """A column's distinct strings, and which one each row has."""
        return self._strings[name].all(), self._arrays[name]

    def strings(self, name: str) -> list[str]:
        values = self._strings[name].all()
        return [values[number] for number in self._arrays[name].tolist()] if name in _SHARED else values

    def all(self) -> list[Row]:
        columns = [self.numbers(it).tolist() if it in _NUMBERS else self.strings(it) for it in Row._fields]
        return list(map(Row._make, zip(*columns, strict=True)))

    def has_problem(self) -> Mask:
        problems, numbers = self.shared("problem")
        return np.array(list(map(bool, problems)))[numbers]
