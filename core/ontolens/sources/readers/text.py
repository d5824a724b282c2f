"""Plain text and CSV."""

import csv
import io
import re
from collections.abc import Iterable

from ontolens.decoding import decode
from ontolens.sources import limits, reasons
from ontolens.sources.compose import compose, is_printable
from ontolens.sources.readers import Parts, Stream
from ontolens.sources.reasons import RefusedError

_SAMPLE = 4096
_NOT_WRITING = re.compile("[\0-\x08\x0e-\x1a\x1c-\x1f\ufffd]")
_SEPARATOR_HINT = re.compile(r"sep=(.)[\r\n]+")
_QUOTED = re.compile(r'"[^"]*"')


def text_of(stream: Stream) -> str:
    text = decode(stream.read())
    sample = text[:_SAMPLE]
    if not is_printable(sample) and len(_NOT_WRITING.findall(sample)) > len(sample) / 10 + 1:
        raise RefusedError(reasons.NOT_TEXT)
    return text


def table_text(rows: Iterable[Iterable[str]]) -> str:
    """A line for each row, with tabs between its filled cells."""
    return "\n".join(filter(None, ("\t".join(filter(None, map(str.strip, row))) for row in rows)))


def read_text(stream: Stream) -> Parts:
    yield compose("Text", text_of(stream))


def read_csv(stream: Stream) -> Parts:
    text = text_of(stream).replace("\0", "")
    if hint := _SEPARATOR_HINT.match(text):
        separator, text = hint[1], text[hint.end() :]
    else:
        # A wrong guess loses no word, so the commonest candidate is enough.
        separator = max("\t;,|", key=_QUOTED.sub("", text[:_SAMPLE]).count)
    csv.field_size_limit(limits.TEXT_BYTES)
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    yield compose("CSV", table_text(rows))
