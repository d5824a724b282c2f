"""Conditions on a document as a whole: `type:`, `folder:`, `author:`, `date:` and `concept:`."""

import os
from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from ontolens.arrays.ops import Mask
from ontolens.errors import QueryError
from ontolens.paths import is_under
from ontolens.query.dates import day_range
from ontolens.store.collection import Collection
from ontolens.store.segment import Segment
from ontolens.store.snapshot import Snapshot
from ontolens.text.tokens import fold, words_of

_RECENT_FOLDERS = 32


def property_mask(field: str, value: str, snapshot: Snapshot) -> Mask:
    if field not in PROPERTIES:
        raise QueryError(f'"{field}" is not something to filter by. Choose from {", ".join(PROPERTIES)}.')
    return PROPERTIES[field](value, snapshot)


def _where(column: str, holds: Callable[[str], bool], documents: Collection) -> Mask:
    def read(segment: Segment) -> Mask:
        values, numbers = segment.rows.shared(column)
        return np.fromiter(map(holds, values), np.bool_)[numbers]

    return documents.column(read).astype(np.bool_)


def _type(value: str, snapshot: Snapshot) -> Mask:
    """A format's name, such as "Word", or else the extension of the file or of the archive that holds it."""
    documents, wanted = snapshot.documents, value.casefold()
    by_kind = _where("kind", lambda kind: kind.casefold() == wanted, documents) & documents.live
    if by_kind.any():
        return by_kind

    def has_extension(name: str) -> bool:
        return name.casefold().endswith(f".{wanted.lstrip('.')}")

    mask = _where("path", has_extension, documents)
    mask[[row for row, member in documents.derived(_members) if has_extension(member)]] = True
    return mask


def _members(documents: Collection) -> list[tuple[int, str]]:
    return [(row, member) for row, member in enumerate(documents.strings("member")) if member]


def _folder(value: str, snapshot: Snapshot) -> Mask:
    return snapshot.documents.derived(_recent_folders)(value)


def _recent_folders(documents: Collection) -> Callable[[str], Mask]:
    """Every path is looked at, and a filter stays on from one query to the next."""
    return lru_cache(_RECENT_FOLDERS)(partial(_in_folder, documents))


def _in_folder(documents: Collection, value: str) -> Mask:
    """A whole path, or one or more folder names anywhere in it."""
    if os.path.isabs(value):
        folder = os.path.normpath(value)
        return _where("path", lambda path: is_under(path, folder), documents)
    wanted = f"/{_comparable(value).strip('/')}/"
    return _where("path", lambda path: wanted in _comparable(path), documents)


def _comparable(path: str) -> str:
    return fold(path.replace("\\", "/"))


def _author(value: str, snapshot: Snapshot) -> Mask:
    wanted = set(words_of(value))
    return _where(
        "author", lambda author: bool(wanted) and wanted <= set(words_of(author)), snapshot.documents
    )


def _date(value: str, snapshot: Snapshot) -> Mask:
    if not (days := day_range(value)):
        raise QueryError(f'"{value}" is not a date. Write 2024, 2024-03, 2024-03-15, 2020..2024 or >=2024.')
    dates = snapshot.documents.column(lambda segment: segment.rows.numbers("day"))
    return (days[0] <= dates) & (dates <= days[1])


def _concept(value: str, snapshot: Snapshot) -> Mask:
    """An IRI, or a name, which stands for every concept that has it."""
    mask = np.zeros(snapshot.documents.size, np.bool_)
    if ontology := snapshot.ontology:
        by_iri = ontology.graph.find(value.strip("<>"))
        for concept in ontology.lexicon.concepts_named(value) if by_iri is None else [by_iri]:
            mask[snapshot.documents.concept_postings(concept).rows] = True
    return mask


PROPERTIES = {"type": _type, "folder": _folder, "author": _author, "date": _date, "concept": _concept}
