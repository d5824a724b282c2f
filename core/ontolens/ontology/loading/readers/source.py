"""An ontology file as a stream, and the errors that name it."""

import codecs
import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import BinaryIO, cast
from urllib.parse import quote

from ontolens.decoding import decode
from ontolens.errors import OntologyError

MAX_DECODED_BYTES = 64 * 2**20
"""A larger file is streamed, and must be UTF-8."""
MAX_EXPANSION = 200
MAX_NESTING = 100
MEND = "Correct it, or export the ontology again."

_HEAD_BYTES = 2**16
_XML_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)


def refusal(path: Path, cause: str, remedy: str = MEND, line: int | None = None) -> OntologyError:
    place = f"{path.name}, line {line}" if line else path.name
    return OntologyError(f"{place}: {cause.rstrip('.')}. {remedy}")


class Source:
    def __init__(self, path: Path, stream: BinaryIO) -> None:
        self.path = path
        self.base_iri = f"file:///{quote(path.name, errors='replace')}"  # the same wherever the file is kept
        self.magic = stream.read(8)
        self._stream = stream

    def error(self, cause: str, remedy: str = MEND, line: int | None = None) -> OntologyError:
        return refusal(self.path, cause, remedy, line)

    def too_deep(self, line: int | None = None) -> OntologyError:
        return self.error(f"it is nested deeper than the limit of {MAX_NESTING} levels", line=line)

    @cached_property
    def head(self) -> str:
        return self.utf8().read(_HEAD_BYTES).decode(errors="replace")

    def whole(self) -> bytes | None:
        """The bytes as saved, unless they are too many to hold."""
        self._stream.seek(0)
        data = self._stream.read(MAX_DECODED_BYTES + 1)
        return data if len(data) <= MAX_DECODED_BYTES else None

    def utf8(self) -> BinaryIO:
        """The text from its start, with no byte order mark."""
        if self._decoded is not None:
            return io.BytesIO(self._decoded)
        self._stream.seek(len(codecs.BOM_UTF8) if self.magic.startswith(codecs.BOM_UTF8) else 0)
        return self._stream

    @contextmanager
    def text(self) -> Iterator[io.TextIOWrapper]:
        """With every kind of line end read as a line feed."""
        wrapper = io.TextIOWrapper(self.utf8(), "utf-8")
        try:
            yield wrapper
        finally:
            wrapper.detach()

    @cached_property
    def _decoded(self) -> bytes | None:
        data = self.whole()
        if data is None:
            return None
        if declared := _XML_ENCODING.match(data):
            with suppress(LookupError, ValueError):
                return data.decode(declared[1].decode()).encode()
        return decode(data).encode()


class _BoundedGzip(gzip.GzipFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._path = path
        self._limit = max(MAX_EXPANSION * path.stat().st_size, MAX_DECODED_BYTES)

    def read(self, size: int | None = -1) -> bytes:
        return self._checked(super().read(self._limit + 1 if size is None or size < 0 else size))

    def read1(self, size: int = -1) -> bytes:
        return self._checked(super().read1(size))

    def _checked(self, data: bytes) -> bytes:
        if self.tell() > self._limit:
            cause = f"it expands past the limit of {MAX_EXPANSION} times its size"
            raise refusal(self._path, cause, "If you trust it, unpack it first.")
        return data


@contextmanager
def opened(path: Path) -> Iterator[Source]:
    """Unpacks gzip, and turns every failure to read into an `OntologyError`."""
    try:
        if not path.is_file():
            cause = "it is not a file" if path.exists() else f"there is no such file in {path.parent}"
            raise refusal(path, cause, "Choose an ontology file.")
        with path.open("rb") as file:
            source = Source(path, file)
            if source.magic.startswith(b"\x1f\x8b"):
                with _BoundedGzip(path) as unpacked:
                    yield Source(path, cast(BinaryIO, unpacked))
            else:
                yield source
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise refusal(path, "the gzip file is damaged or cut short", "Get a new copy.") from error
    except OSError as error:
        raise refusal(path, f"it can't be read ({error.strerror})", "Check that you may open it.") from error
    except UnicodeDecodeError as error:
        cause = f"a file over {MAX_DECODED_BYTES >> 20} MB must be UTF-8, and this one is not"
        raise refusal(path, cause, "Save it as UTF-8.") from error
