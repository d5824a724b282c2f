"""Reads a file of queries: BEIR's JSON Lines, TREC topics, or a table of ids and texts."""

import html
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ontolens.evaluation.tables import QUERY_ID_NAMES, Shape, json_cells, read_records, read_text

_QUERIES = Shape(
    {
        "id": (*QUERY_ID_NAMES, "id", "number", "num", "topic"),
        "text": ("text", "query", "querytext", "question", "title"),
    },
    [("id", "text")],
    "a query's id and its text",
    ends_in_prose=True,
)
_TOPIC = re.compile(r"<top(?:ic)?(?=[\s>])", re.IGNORECASE)
_TOPIC_ID = re.compile(r"""<num>\s*(?:Number:)?\s*([^\s<]+)|^[^>]*\bnumber=["']([^"']+)""", re.IGNORECASE)
_TOPIC_TEXT = re.compile(r"<(?:title|query)>\s*(?:Topic:)?(.*?)(?:</?\w+>|\Z)", re.IGNORECASE | re.DOTALL)


class QueryLine(NamedTuple):
    id: str
    text: str
    error: str = ""
    """Why the line is not a query, if it isn't."""


def read_query_lines(path: Path) -> Iterator[QueryLine]:
    text = read_text(path)
    if ".jsonl" in path.suffixes or text.lstrip().startswith(("{", "[")):
        return _json_lines(text, path.name)
    if text.lstrip().startswith("<") and _TOPIC.search(text):
        return _topics(text, path.name)
    records = read_records(text, path.name, _QUERIES)
    return (QueryLine(it.cells["id"], it.cells["text"]) for it in records)


def _json_lines(text: str, name: str) -> Iterator[QueryLine]:
    """A line with no `_id` takes its number."""
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        if (cells := json_cells(line, _QUERIES)) is None:
            yield QueryLine(str(number), "", f"Line {number} of {name} is not a JSON object.")
        else:
            error = "" if "text" in cells else f'Line {number} of {name} has no "text".'
            yield QueryLine(cells.get("id", str(number)), cells.get("text", ""), error)


def _topics(text: str, name: str) -> Iterator[QueryLine]:
    """The query is a topic's title."""
    for number, topic in enumerate(_TOPIC.split(text)[1:], 1):
        found, title = _TOPIC_ID.search(topic), _TOPIC_TEXT.search(topic)
        if found and title:
            yield QueryLine(found[1] or found[2], " ".join(html.unescape(title[1]).split()))
        else:
            yield QueryLine(str(number), "", f"Topic {number} of {name} lacks a number or a title.")
