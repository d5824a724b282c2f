"""What a reader makes of a file."""

import datetime
from dataclasses import dataclass
from typing import NamedTuple

MEMBER_SEPARATOR = " > "


class Page(NamedTuple):
    start: int
    """Where it begins in the document's text, in characters."""
    label: str
    """Such as "page 3", "slide 2" or "sheet Costs"."""


@dataclass(frozen=True, slots=True)
class Document:
    text: str
    kind: str
    """The format as users name it: "PDF", "Word", "Markdown"."""
    title: str = ""
    """Empty unless the file states one."""
    author: str = ""
    date: datetime.date | None = None
    pages: tuple[Page, ...] = ()
    member: str = ""
    """Its place in an archive or a message, levels joined by MEMBER_SEPARATOR. Unique in its file."""
    record_id: str = ""
    """The `_id` of a JSON Lines record."""


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A file, or a part of one, that can't be searched."""

    reason: str
    """Plain words that complete "This file ...", such as "needs a password"."""
    member: str = ""
    temporary: bool = False
    """The system would not hand over the bytes, so another try may work although the file is unchanged."""
