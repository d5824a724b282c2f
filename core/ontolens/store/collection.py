"""The segments of one role, targets or references, read as one list of rows."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from whoosh.reading import SegmentReader

from ontolens.arrays.ops import NO_FLOATS, Ints, Mask, joined, offsets_of, tally
from ontolens.sources.document import MEMBER_SEPARATOR
from ontolens.store.annotations import Annotations, Subjects
from ontolens.store.codec import SCHEMA
from ontolens.store.rows import Row
from ontolens.store.segment import Segment
from ontolens.store.terms import Postings, TextTerm
from ontolens.store.toc import IndexFolder, SegmentRecord

Derived = TypeVar("Derived")
_CACHED_TERMS = 2048


class Part(NamedTuple):
    record: SegmentRecord
    segment: Segment
    annotations: Annotations | None
    base: int
    """The collection's number for the segment's first row."""


class Collection:
    """Immutable, and safe to share between threads. Row numbers hold for this snapshot only."""

    def __init__(self, folder: IndexFolder, records: Sequence[SegmentRecord]) -> None:
        self._folder = folder
        self.bases: list[int] = offsets_of([record.rows for record in records]).tolist()
        self.size = self.bases[-1]
        """All rows, deleted and unreadable ones too."""
        self.parts = [
            Part(
                it,
                folder.segment(it),
                Annotations(folder.file(it.annotations)) if it.annotations else None,
                base,
            )
            for it, base in zip(records, self.bases, strict=False)
        ]
        self.present = np.ones(self.size, np.bool_)
        for part in self.parts:
            self.present[part.base :][list(part.record.deleted)] = False
        self._has_deletions = not self.present.all()
        self.live: Mask = self.present & ~self.column(lambda segment: segment.rows.has_problem()).astype(
            np.bool_
        )
        """The searchable documents."""
        self.count = int(np.count_nonzero(self.live))
        self.postings = lru_cache(_CACHED_TERMS)(self._postings)
        self.concept_postings = lru_cache(_CACHED_TERMS)(self._concept_postings)
        self._derived: dict[Hashable, Any] = {}

    def derived(self, make: Callable[["Collection"], Derived]) -> Derived:
        """What `make` computes from this collection, computed once."""
        if make not in self._derived:
            self._derived[make] = make(self)
        value: Derived = self._derived[make]
        return value

    def column(self, read: Callable[[Segment], NDArray[Any]]) -> NDArray[Any]:
        return np.concatenate([read(part.segment) for part in self.parts] or [np.zeros(0, np.int64)])

    def locate(self, row: int) -> tuple[Part, int]:
        part = self.parts[bisect_right(self.bases, row) - 1]
        return part, row - part.base

    def by_part(self, rows: Ints) -> Iterator[tuple[Part, int, Ints]]:
        """Sorted rows, split up: each part, the index of its first row, and its rows in its own numbering."""
        bounds = rows.searchsorted(self.bases).tolist()
        for part, start, end in zip(self.parts, bounds, bounds[1:], strict=False):
            if start < end:
                yield part, start, rows[start:end] - part.base

    def row(self, row: int) -> Row:
        part, local = self.locate(row)
        return part.segment.rows[local]

    def text(self, row: int) -> str:
        part, local = self.locate(row)
        return part.segment.text.text(local)

    def strings(self, name: str) -> list[str]:
        return [value for part in self.parts for value in part.segment.rows.strings(name)]

    def count_by(self, column: str, rows: Ints) -> Counter[str]:
        """How many of the sorted rows have each path, kind or author."""
        counts: Counter[str] = Counter()
        for part, _, own in self.by_part(rows):
            values, numbers = part.segment.rows.shared(column)
            used, uses = tally(numbers[own])
            counts.update(
                {values[number]: times for number, times in zip(used.tolist(), uses.tolist(), strict=True)}
            )
        return counts

    @cached_property
    def lengths(self) -> Ints:
        return self.column(lambda segment: np.diff(segment.index.row_starts))

    @cached_property
    def fingerprints(self) -> Ints:
        return self.column(lambda segment: segment.rows.numbers("fingerprint"))

    @cached_property
    def ids(self) -> list[str]:
        """A record's `_id` is prefixed with its file where two files use the same one."""
        paths, records = self.strings("path"), self.strings("record_id")
        ids = list(map(plain_id, paths, self.strings("member"), records))
        live_ids = [ids[row] for row in self.live.nonzero()[0].tolist()]
        if len(set(live_ids)) < len(live_ids):
            uses = Counter(live_ids)
            for row, (path, record) in enumerate(zip(paths, records, strict=True)):
                if record and uses[record] > 1:
                    ids[row] = f"{path}{MEMBER_SEPARATOR}{record}"
        return ids

    @cached_property
    def rows_by_id(self) -> dict[str, int]:
        return {self.ids[row]: row for row in self.live.nonzero()[0].tolist()}

    @cached_property
    def id_ranks(self) -> Ints:
        """Ties are broken by id, which doesn't depend on the order of indexing."""
        ranks = np.empty(self.size, np.int64)
        ranks[sorted(range(self.size), key=self.ids.__getitem__)] = np.arange(self.size)
        return ranks

    @cached_property
    def subjects(self) -> Subjects:
        found = [(part.base, part.annotations.subjects()) for part in self.parts if part.annotations]
        rows = joined([it.rows.astype(np.int64) + base for base, it in found])
        concepts = joined([it.concepts for _, it in found])
        weights = np.concatenate([NO_FLOATS, *(it.weights for _, it in found)])
        is_live = self.live[rows]
        return Subjects(rows[is_live], concepts[is_live], weights[is_live])

    def held_concepts(self, rows: Ints) -> tuple[Ints, Ints]:
        """C_doc of each of the sorted rows, as (index into `rows`, concept), in order."""
        found = [
            (start, *it.annotations.held(own)) for it, start, own in self.by_part(rows) if it.annotations
        ]
        return joined([start + owners for start, owners, _ in found]), joined([held for *_, held in found])

    def whoosh_readers(self) -> list[SegmentReader]:
        return [SegmentReader(self._folder, SCHEMA, part.record) for part in self.parts]

    def _postings(self, term: TextTerm) -> Postings:
        return self._live_postings([(it.base, it.segment.index.postings(term)) for it in self.parts])

    def _concept_postings(self, concept: int) -> Postings:
        return self._live_postings(
            [(it.base, it.annotations.postings(concept)) for it in self.parts if it.annotations]
        )

    def _live_postings(self, found: list[tuple[int, Postings]]) -> Postings:
        rows = joined([np.add(it.rows, base, dtype=np.int64) for base, it in found])
        counts = np.concatenate([np.zeros(0, np.uint8), *(it.counts for _, it in found)])
        if self._has_deletions:
            is_live = self.live[rows]
            return Postings(rows[is_live], counts[is_live])
        return Postings(rows, counts)


def plain_id(path: str, member: str, record_id: str) -> str:
    return record_id or (f"{path}{MEMBER_SEPARATOR}{member}" if member else path)
