"""One reader for each format: a function from a seekable binary stream to the parts that it holds.

A reader may raise anything; `ontolens.sources.reading` turns that into a reason.
"""

from collections.abc import Callable, Iterator
from typing import IO, NamedTuple, TypeAlias

from ontolens.sources.document import Document, Unreadable


class Enclosure(NamedTuple):
    """A file inside another: an archive's member or a message's attachment."""

    name: str
    size: int
    load: Callable[[], bytes]

    @classmethod
    def of(cls, name: str, data: bytes) -> "Enclosure":
        return cls(name, len(data), lambda: data)


class Nested(NamedTuple):
    """A message inside a mailbox or another message. Its parts are read lazily, so it can fail alone."""

    name: str
    parts: "Parts"


Stream: TypeAlias = IO[bytes]
Parts: TypeAlias = Iterator[Document | Unreadable | Enclosure | Nested]
Reader: TypeAlias = Callable[[Stream], Parts]
