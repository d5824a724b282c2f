"""Verifies the checksums and the structure of a commit."""

import operator
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ontolens.arrays.file import ArrayFile
from ontolens.arrays.ops import Ints
from ontolens.errors import DamagedIndexError, LibraryError
from ontolens.store.collection import Part
from ontolens.store.snapshot import Snapshot, open_snapshot
from ontolens.store.word_index import FIELDS

_AT_ONCE = 1 << 19  # postings, which counting widens to 16 bytes each


def find_damage(path: Path) -> list[str]:
    """A sentence for each fault. None means that the index is sound."""
    try:
        return faults_in(open_snapshot(path))
    except DamagedIndexError as error:
        return [error.args[0]]
    except OSError as error:
        raise LibraryError(f"{error.filename} can't be read: {error.strerror}.") from error


def faults_in(snapshot: Snapshot) -> list[str]:
    concepts = len(snapshot.ontology.graph) if snapshot.ontology else 0
    return _checksum_faults(snapshot) or [
        f"{part.record.name} is inconsistent: {fault}"
        for collection in snapshot.collections.values()
        for part in collection.parts
        for fault in _structure_faults(part, concepts)
    ]


def _checksum_faults(snapshot: Snapshot) -> list[str]:
    faults = []
    for file in _files(snapshot):
        try:
            file.verify()
        except DamagedIndexError as error:
            faults.append(error.args[0])
    return faults


def _files(snapshot: Snapshot) -> Iterator[ArrayFile]:
    if snapshot.ontology:
        yield snapshot.ontology.file
    if snapshot.links_file:
        yield snapshot.links_file
    for collection in snapshot.collections.values():
        for part in collection.parts:
            yield part.segment.file
            if part.annotations:
                yield part.annotations.file


def _structure_faults(part: Part, concepts: int) -> list[str]:
    index, rows = part.segment.index, part.record.rows
    words = index.words.all()
    lengths = np.diff(index.row_starts)
    pieces = (slice(at, at + _AT_ONCE) for at in range(0, len(index.posting_rows) + 1, _AT_ONCE))
    posted = sum(np.bincount(index.posting_rows[it], index.posting_counts[it], len(lengths)) for it in pieces)
    rules = {
        "its number of rows is not the commit's": len(part.segment) == rows,
        "its rows and fields disagree": len(index.field_starts) == rows * FIELDS + 1,
        "its words are out of order": all(map(operator.lt, words, words[1:])),
        "a token is not in its vocabulary": _below(index.stream, len(words)),
        "its postings and tokens disagree": np.array_equal(posted, lengths),
        "its concepts don't go with the ontology": bool(part.annotations) == bool(concepts),
    }
    if part.annotations:
        rules["a concept is not in the ontology"] = _below(part.annotations.posted_concepts, concepts)
        rules["a concept is in a row that it lacks"] = _below(part.annotations.all_postings.rows, rows)
    return [fault for fault, holds in rules.items() if not holds]


def _below(values: Ints, limit: int) -> bool:
    return not len(values) or int(values.max()) < limit
