"""Turns a file into documents, or into the reasons why it can't be searched."""

import errno
import gzip
import io
import os
import stat
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import cast

from ontolens.sources import activity, formats, limits, reasons
from ontolens.sources.compose import one_line
from ontolens.sources.document import MEMBER_SEPARATOR, Document, Unreadable
from ontolens.sources.readers import Enclosure, Nested, Parts, Stream
from ontolens.sources.reasons import RefusedError

_Items = Iterator[Document | Unreadable]

_READERS_VERSION = 1
"""Raise it when a reader learns to read files that it used to refuse."""
_LEAST_MEMBER_BYTES = 1024
"""What even an empty member counts for, which bounds their number."""


def reader_abilities() -> str:
    """Changes when files that were unreadable might have become readable."""
    from ontolens.sources.readers.ocr import ocr_languages

    return f"readers {_READERS_VERSION}, OCR {ocr_languages() or 'off'}"


def read_file(path: str | Path) -> _Items:
    """Yields at least one item, and never raises for what the file holds."""
    return _explained(_read_path(path))


def read_guarded(path: str | Path) -> _Items:
    """`read_file` under the watch of a `WorkerPool`. A file that has cost a worker is not opened again."""
    if reason := activity.culprits.get(os.fspath(path)):
        yield Unreadable(reason)
        return
    board, name, items = activity.board, os.fsencode(path), read_file(path)
    while True:
        board.enter(name)
        try:
            item = next(items, None)
        finally:
            board.leave()
        if item is None:
            return
        yield item


def _explained(items: _Items) -> _Items:
    """The items, then the reason if they end in a failure or there are none."""
    item = None
    try:
        for item in items:
            yield item
    except (GeneratorExit, KeyboardInterrupt, SystemExit, ImportError, _ExpansionError):
        raise
    except BaseException as error:  # A panic in a Rust library is no Exception.
        failure = _failure(error)
        yield failure if item is None else replace(failure, member="the rest")
    else:
        if item is None:
            yield Unreadable(reasons.NO_TEXT)


def _failure(error: BaseException) -> Unreadable:
    if isinstance(error, RefusedError):
        return Unreadable(str(error))
    if isinstance(error, MemoryError):
        return Unreadable("needs more memory than this computer can give")
    # Parsers raise OSError too: without a number, or for seeking to an impossible place.
    if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):
        return Unreadable(reasons.inaccessible(error), temporary=True)
    return Unreadable(reasons.DAMAGED)


def _read_path(path: str | Path) -> _Items:
    status = os.stat(path)
    if not stat.S_ISREG(status.st_mode):  # Opening a pipe would wait for a writer.
        raise RefusedError(reasons.NOT_A_FILE)
    unpacking = _Unpacking(limits.expansion_limit(status.st_size))
    with open(path, "rb", io.DEFAULT_BUFFER_SIZE) as stream:
        try:
            yield from unpacking.items(unpacking.parts(os.path.basename(path), stream, status.st_size))
        except _ExpansionError:
            yield Unreadable(reasons.expands_too_far(unpacking.limit), "the rest")


class _ExpansionError(Exception):
    """Ends the whole file, where other failures cost one member."""


class _Unpacking:
    """Reads one file and all that is nested in it, under one limit on expansion."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self._unpacked = 0

    def items(self, parts: Parts, depth: int = 0) -> _Items:
        names: dict[str, int] = {}
        for part in parts:
            if isinstance(part, Enclosure | Nested):
                member = _unique(one_line(part.name) or "unnamed", names)
                for item in _explained(self._inner_items(part, depth + 1)):
                    yield replace(item, member=MEMBER_SEPARATOR.join(filter(None, (member, item.member))))
            elif isinstance(part, Unreadable) or part.text or part.title or part.record_id:
                yield part

    def parts(self, name: str, stream: Stream, size: int) -> Parts:
        suffix = formats.suffix_of(name)
        if suffix == "gz" and size:
            suffix = formats.suffix_of(name.rpartition(".")[0])
            # Browsers often unpack a download and keep its name.
            packed = stream.read(2) == b"\x1f\x8b"
            stream.seek(0)
            if packed:
                return self._gzipped_parts(suffix, stream)
        chosen = formats.identify(suffix, stream)
        if size > chosen.size_limit:
            raise RefusedError(reasons.too_large(chosen.size_limit))
        return formats.reader_of(chosen)(stream)

    def _gzipped_parts(self, suffix: str, packed: Stream) -> Parts:
        with gzip.GzipFile(fileobj=packed) as unpacker:
            stream = cast(Stream, unpacker)
            chosen = formats.identify(suffix, stream)
            if chosen not in (formats.JSON_LINES, formats.MAILBOX):
                limit = min(chosen.size_limit, limits.FILE_BYTES)
                data = stream.read(limit + 1)
                if len(data) > limit:
                    raise RefusedError(reasons.expands_too_far(limit))
                self._count(len(data))
                stream = io.BytesIO(data)
            yield from formats.reader_of(chosen)(stream)

    def _inner_items(self, inner: Enclosure | Nested, depth: int) -> _Items:
        if depth > limits.NESTING_DEPTH:
            raise RefusedError(f"is nested deeper than the limit of {limits.NESTING_DEPTH} levels")
        if isinstance(inner, Nested):
            parts = inner.parts
        elif inner.size > limits.FILE_BYTES:
            raise RefusedError(reasons.too_large(limits.FILE_BYTES))
        else:
            self._count(max(inner.size, _LEAST_MEMBER_BYTES))
            parts = self.parts(inner.name, io.BytesIO(inner.load()), inner.size)
        yield from self.items(parts, depth)

    def _count(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > self.limit:
            raise _ExpansionError


def _unique(name: str, uses: dict[str, int]) -> str:
    unique = name
    while unique in uses:
        uses[name] += 1
        unique = f"{name} ({uses[name]})"
    uses[unique] = 1
    return unique
