"""Reads the small tables of an experiment: JSON Lines, or text with any usual separator and header."""

import csv
import gzip
import io
import json
import re
import zlib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ontolens.decoding import decode
from ontolens.errors import SourceError

QUERY_ID_NAMES = ("queryid", "qid", "topicid", "queryno", "querynumber")
_SEPARATORS = "\t;,| "
_LINES_BEFORE_HEADER = 12


class Shape(NamedTuple):
    """The columns of one kind of table. Every table of that kind has the first two."""

    names: Mapping[str, Sequence[str]]
    """What a header may call each column, in lower-case letters alone, best first."""
    layouts: Sequence[Sequence[str]]
    """The columns of a table with no header, told apart by their number. "" is one to pass over."""
    expected: str
    ends_in_prose: bool = False
    """Whether the second column may hold the separator without quotes."""


class Record(NamedTuple):
    line: int
    cells: dict[str, str]


def read_text(path: Path) -> str:
    try:
        data = path.read_bytes()
        text = decode(gzip.decompress(data) if path.suffix.lower() == ".gz" else data)
    except (OSError, EOFError, zlib.error) as error:
        raise SourceError(f"{path} can't be read: {getattr(error, 'strerror', None) or error}.") from error
    if "\0" in text:
        raise SourceError(f"{path} is not a text file. Save it as CSV or as tab-separated text.")
    return re.sub(r"\r+\n|\r", "\n", text)


def plain_number(text: str) -> str:
    """TREC writes topic 51 as 051, and a data frame as 51.0."""
    number = re.fullmatch(r"0*([0-9]+)(?:[.,]0)?", text)
    return number[1] if number else text


def json_cells(line: str, shape: Shape) -> dict[str, str] | None:
    """None if the line is not a JSON object."""
    try:
        record = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(record, dict):
        return None
    cells = zip(_columns(list(record), shape), record.values(), strict=True)
    return {column: str(it) for column, it in cells if column and isinstance(it, str | int | float)}


def read_records(text: str, name: str, shape: Shape) -> Iterator[Record]:
    is_json = text.lstrip().startswith("{")
    for record in _json_records(text, shape) if is_json else _text_records(text, name, shape):
        query, other, *_ = shape.names
        if not record.cells.get(query) or not (record.cells.get(other) or shape.ends_in_prose):
            raise _misshapen(record.line, name, shape)
        yield record


def _json_records(text: str, shape: Shape) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            yield Record(number, json_cells(line, shape) or {})


def _text_records(text: str, name: str, shape: Shape) -> Iterator[Record]:
    lines = text.split("\n")
    start, separator, columns, has_header = _find_layout(lines, name, shape)
    last_is_prose = shape.ends_in_prose and columns[-1] == list(shape.names)[1]
    for offset, cells in _split("\n".join(lines[start:]), separator):
        is_comment = bool(cells) and re.match(r"#(?!\w)", cells[0])
        if not any(cells) or is_comment or (has_header and _columns(cells, shape) == columns):
            continue
        if last_is_prose:
            cells[len(columns) - 1 :] = [" ".join(cells[len(columns) - 1 :]).strip()]
        if len(cells) > len(columns) or (len(cells) < len(columns) and not has_header):
            raise _misshapen(start + offset, name, shape)
        row = zip(columns, [*cells, *[""] * len(columns)], strict=False)
        yield Record(start + offset, {column: cell for column, cell in row if column})


def _find_layout(lines: list[str], name: str, shape: Shape) -> tuple[int, str, list[str], bool]:
    """The table's first line, its separator and columns, and whether that line is a header."""
    filled = [at for at, line in enumerate(lines[:1000]) if line.strip(_SEPARATORS + '"')]
    openings = [
        (at, separator, next(_split(lines[at].removeprefix("#"), separator), (0, []))[1])
        for at in filled[:_LINES_BEFORE_HEADER]
        for separator in _SEPARATORS
    ]
    required = set(list(shape.names)[:2])
    for at, separator, cells in openings:
        is_sentence = separator == " " and len(cells) > max(map(len, shape.layouts))
        if required <= set(columns := _columns(cells, shape)) and not is_sentence:
            return at, separator, columns, True
    first = next((at for at in filled if not lines[at].startswith("#")), None)
    if first is None:
        raise SourceError(f"{name} is empty.")
    for separator in _SEPARATORS:
        cells = next(_split(lines[first], separator))[1]
        for layout in shape.layouts:
            fits = len(cells) == len(layout) or (shape.ends_in_prose and len(cells) > len(layout))
            if fits and not re.search(r"\s", cells[0]):
                return first, separator, list(layout), False
    raise _misshapen(first + 1, name, shape)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row with its line number, less the empty cells at its end."""
    rows = []
    if separator == " ":
        rows = list(enumerate(map(str.split, text.split("\n")), 1))
    else:
        reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            rows = [(reader.line_num, cells) for cells in reader]
        except csv.Error:  # its quotation marks are just text, as in most tab-separated files
            rows = [(number, line.split(separator)) for number, line in enumerate(text.split("\n"), 1)]
    for number, cells in rows:
        cells = [it.strip() for it in cells]
        while cells and not cells[-1]:
            cells.pop()
        yield number, cells


def _columns(header: list[str], shape: Shape) -> list[str]:
    keys = [re.sub(r"[^a-z0-9]", "", it.lower()) for it in header]
    columns = [""] * len(keys)
    for column, names in shape.names.items():
        if (place := next((keys.index(it) for it in names if it in keys), None)) is not None:
            columns[place] = column
    return columns


def _misshapen(line: int, name: str, shape: Shape) -> SourceError:
    return SourceError(f"Line {line} of {name} should hold {shape.expected}.")
