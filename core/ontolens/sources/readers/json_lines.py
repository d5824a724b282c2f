"""JSON Lines corpora: one record a line, with `_id`, `text` and perhaps `title`, `author` and `date`."""

import contextlib
import io
import json
import re
from collections.abc import Iterator

from ontolens.decoding import encoding_of
from ontolens.sources import limits, reasons
from ontolens.sources.activity import note_progress
from ontolens.sources.compose import clean, one_line, parse_date
from ontolens.sources.document import Document, Unreadable
from ontolens.sources.readers import Parts, Stream
from ontolens.sources.reasons import RefusedError

_SAMPLE_BYTES = 1 << 20
_UNDECODED = re.compile("[\udc80-\udcff]")
_parse = json.JSONDecoder(strict=False).decode


def read_json_lines(stream: Stream) -> Parts:
    seen: set[str] = set()
    bad_lines = 0
    for number, line in enumerate(_lines(stream), 1):
        if line.isspace():
            continue
        try:
            record = _record(line)
            if record.record_id in seen:
                raise RefusedError(f'repeats the _id "{record.record_id}"')
        except RefusedError as error:
            bad_lines += 1
            if bad_lines <= limits.LISTED_BAD_LINES:
                yield Unreadable(str(error), f"line {number}")
            else:
                note_progress()
        else:
            seen.add(record.record_id)
            yield record
    if bad_lines > limits.LISTED_BAD_LINES:
        yield Unreadable(f"has {bad_lines - limits.LISTED_BAD_LINES:,} more bad lines", "other lines")


def _lines(stream: Stream) -> Iterator[str]:
    """A line past the limit is cut there."""
    sample = bytearray()
    with contextlib.suppress(EOFError):  # A truncated gzip file still has its first records.
        while len(sample) < _SAMPLE_BYTES and (piece := stream.read(io.DEFAULT_BUFFER_SIZE)):
            sample += piece
    stream.seek(0)
    with io.TextIOWrapper(stream, encoding_of(bytes(sample)), "surrogateescape") as text:
        while line := text.readline(limits.TEXT_BYTES + 1):
            yield line
            while line and not line.endswith("\n"):
                line = text.readline(_SAMPLE_BYTES)


def _record(line: str) -> Document:
    if len(line) > limits.TEXT_BYTES:
        raise RefusedError(reasons.too_large(limits.TEXT_BYTES))
    if not line.isascii() and _UNDECODED.search(line):
        raise RefusedError("is in another encoding than the start of the file; save it all as UTF-8")
    try:
        fields = _parse(line.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise RefusedError("is not valid JSON") from None
    if not isinstance(fields, dict):
        raise RefusedError("is not a JSON object")
    identifier, text = fields.get("_id"), fields.get("text")
    record_id = clean(str(identifier)) if type(identifier) in (str, int) else ""
    if not record_id:
        raise RefusedError('has no "_id" that is a string or a whole number')
    title = one_line(_string(fields.get("title")))
    if not isinstance(text, str) and not (text is None and title):
        raise RefusedError('has no "text" that is a string')
    author, date = fields.get("author"), fields.get("date")
    return Document(
        clean(text or ""),
        "JSON Lines",
        title,
        one_line(_string(author)) if author else "",
        parse_date(_string(date)) if date else None,
        member=record_id,
        record_id=record_id,
    )


def _string(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(item for item in value if isinstance(item, str))
    return str(value) if isinstance(value, str | int | float) else ""
