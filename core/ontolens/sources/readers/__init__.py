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
    suffix: str = ""
    """Stands in for the name's own extension."""

    @classmethod
    def of(cls, name: str, data: bytes, suffix: str = "") -> "Enclosure":
        return cls(name, len(data), lambda: data, suffix)


Stream: TypeAlias = IO[bytes]
Parts: TypeAlias = Iterator[Document | Unreadable | Enclosure]
Reader: TypeAlias = Callable[[Stream], Parts]
