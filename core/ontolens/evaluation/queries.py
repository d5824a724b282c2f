"""Reads a file of queries: one JSON object a line, with `_id` and `text`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ontolens.decoding import decode
from ontolens.errors import SourceError


class QueryLine(NamedTuple):
    id: str
    text: str
    error: str = ""
    """Why the line is not a query, if it isn't."""


def read_text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise SourceError(f"{path} can't be read: {error.strerror}.") from error


def read_query_lines(path: Path) -> Iterator[QueryLine]:
    """A line with no `_id` takes its number."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            yield QueryLine(str(number), "", f"Line {number} of {path.name} is not a JSON object.")
        elif not isinstance(record.get("text"), str):
            yield QueryLine(
                str(record.get("_id", number)), "", f'Line {number} of {path.name} has no "text".'
            )
        else:
            yield QueryLine(str(record.get("_id", number)), record["text"])
