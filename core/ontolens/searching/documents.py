"""How a stored row is presented."""

import datetime
import os
from typing import TypedDict

from ontolens.paths import is_under
from ontolens.settings import Settings
from ontolens.sources.document import MEMBER_SEPARATOR
from ontolens.store.collection import Collection
from ontolens.store.rows import Row

_OPENING_CHARACTERS = 70


class InfoFields(TypedDict):
    """Those of `DocumentInfo`."""

    id: str
    title: str
    path: str
    location: str
    kind: str
    author: str
    date: datetime.date | None


def info_fields(collection: Collection, number: int, row: Row, settings: Settings) -> InfoFields:
    title = row.title or (
        opening(collection, number, _OPENING_CHARACTERS) if row.record_id else row.file_name
    )
    location = MEMBER_SEPARATOR.join(filter(None, (short_path(row.path, settings), row.member)))
    return InfoFields(
        id=collection.ids[number],
        title=title or row.record_id,
        path=row.path,
        location=location,
        kind=row.kind,
        author=row.author,
        date=row.date,
    )


def opening(collection: Collection, number: int, characters: int) -> str:
    part, local = collection.locate(number)
    text = " ".join(part.segment.text.passage(local, 0, 1).text[: 2 * characters].split())
    return (
        text if len(text) <= characters else (text[:characters].rpartition(" ")[0] or text[:characters]) + "…"
    )


def short_path(path: str, settings: Settings) -> str:
    """From the name of the source that holds it."""
    sources = [it for it in (*settings.documents, *settings.references) if is_under(path, it)]
    start = len(os.path.dirname(max(sources, key=len))) if sources else 0
    return path[start:].replace(os.sep, "/").lstrip("/")
