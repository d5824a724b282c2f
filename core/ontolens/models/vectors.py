"""Documents' unit vectors, one for each passage, stored as bytes and found by the document's fingerprint.

A family is the vectors that one model made. Bytes take a quarter of the room and a third of the time of
floats, and move a cosine by about 0.001.
"""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numkong
import numpy as np

from ontolens.arrays.ops import Floats, Ints, find, members, offsets_of, run_starts
from ontolens.durable import fresh_name
from ontolens.models.shelf import Shelf
from ontolens.store.collection import Collection

_MOST_FILES = 32
_MOST_WASTE = 0.1  # the share of stored documents that may be deleted ones


def unit(vectors: Floats) -> Floats:
    """Along the last axis. A zero vector stays zero."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12)
    return scaled


def _quantised(vectors: Floats) -> tuple[Ints, Floats]:
    """Bytes, and the scale that makes each row of them a unit vector."""
    peaks = np.maximum(np.abs(vectors).max(axis=1, keepdims=True), 1e-12)
    codes = np.rint(vectors * (127 / peaks))
    return codes.astype(np.int8, order="C"), 1 / np.linalg.norm(codes, axis=1).clip(1).astype(np.float32)


class Chunk(NamedTuple):
    """The content of one file."""

    fingerprints: Ints
    counts: Ints
    """Of each document's passages; at least 1."""
    codes: Ints
    scales: Floats
    spans: Ints
    """Each passage's start and end in its document's text."""

    @classmethod
    def of_passages(cls, fingerprints: Ints, counts: Ints, vectors: Floats, spans: Ints) -> Self:
        return cls(fingerprints, counts.astype(np.int32), *_quantised(vectors), spans.astype(np.int32))

    @classmethod
    def of_documents(cls, fingerprints: Ints, vectors: Floats) -> Self:
        count = len(vectors)
        return cls.of_passages(
            fingerprints, np.ones(count, np.int32), vectors, np.zeros((count, 2), np.int32)
        )

    def take(self, documents: Ints) -> "Chunk":
        passages = members(offsets_of(self.counts), documents)[1]
        return Chunk(
            self.fingerprints[documents],
            self.counts[documents],
            self.codes[passages],
            self.scales[passages],
            self.spans[passages],
        )


def save_chunks(shelf: Shelf, family: str, chunks: Sequence[Chunk]) -> list[str]:
    """As one file, or none if there is nothing to save. Returns the names."""
    if not chunks:
        return []
    name = f"{family}.{fresh_name()}.vectors"
    shelf.write(
        name, dict(zip(Chunk._fields, map(np.concatenate, zip(*chunks, strict=True)), strict=True)), {}
    )
    return [name]


class VectorIndex:
    """A family's vectors, by the rows of one snapshot."""

    def __init__(self, shelf: Shelf, family: str, documents: Collection) -> None:
        self._shelf, self._family, self._documents = shelf, family, documents
        names = [it for it in shelf.names() if it.startswith(family) and it.endswith(".vectors")]
        files = {name: file for name in names if (file := shelf.open(name))}
        self._names = list(files)
        self._chunks = [Chunk._make(file.arrays[it] for it in Chunk._fields) for file in files.values()]
        self._offsets = [offsets_of(it.counts) for it in self._chunks]
        self._bases = offsets_of([len(it.counts) for it in self._chunks])
        stored = np.concatenate([documents.fingerprints[:0], *(it.fingerprints for it in self._chunks)])
        order = stored.argsort()
        places, is_stored = find(stored[order], documents.fingerprints)
        self.has_vector = is_stored & documents.live
        self.is_complete = int(self.has_vector.sum()) == documents.count
        # Each row's document among all the chunks', or one past the last.
        self._places = np.append(order, len(stored))[np.where(self.has_vector, places, len(stored))]

    def similarities(self, vector: Floats) -> Floats:
        """For every row, the cosine of its best passage with the vector; 0 for a row with no vector."""
        code, scale = _quantised(vector[None])
        best = []
        for chunk, offsets in zip(self._chunks, self._offsets, strict=True):
            values = np.asarray(numkong.cdist(chunk.codes, code, metric="dot")).ravel() * chunk.scales
            best.append(
                values if len(values) == len(chunk.counts) else np.maximum.reduceat(values, offsets[:-1])
            )
        cosines: Floats = np.concatenate([*best, [0.0]])[self._places] * scale.item()
        return np.minimum(cosines, 1, out=cosines)

    def vectors(self, rows: Ints) -> Floats:
        """The unit mean of each row's passages, or zero for a row with no vector."""
        places = self._places[rows]
        numbers = self._bases.searchsorted(places, "right") - 1
        sums = np.zeros((len(rows), self._chunks[0].codes.shape[1] if self._chunks else 0), np.float32)
        for number in set(numbers.tolist()) - {len(self._chunks)}:
            chunk, here = self._chunks[number], (numbers == number).nonzero()[0]
            owners, passages = members(self._offsets[number], places[here] - self._bases[number])
            sums[here] = np.add.reduceat(
                chunk.codes[passages] * chunk.scales[passages, None], run_starts(owners)
            )
        return unit(sums)

    def passages(self, row: int) -> tuple[Floats, Ints]:
        """The vectors and spans of a row that has a vector."""
        place = self._places.item(row)
        number = int(self._bases.searchsorted(place, "right")) - 1
        chunk, own = self._chunks[number], slice(*self._offsets[number][place - self._bases[number] :][:2])
        return chunk.codes[own] * chunk.scales[own, None], chunk.spans[own]

    def missing_rows(self) -> Ints:
        """One row for each text that has no vector."""
        return distinct_rows(self._documents, (self._documents.live & ~self.has_vector).nonzero()[0])

    @property
    def is_tidy(self) -> bool:
        return len(self._names) <= _MOST_FILES and len(self._used()) >= self._bases[-1] * (1 - _MOST_WASTE)

    def tidy(self, *others: str) -> None:
        """Delete all but these vectors and the `others`, first rewriting them if that is worth while.

        Only for the holder of the shelf's lock, with the latest snapshot.
        """
        names = self._names
        if not self.is_tidy:
            used = self._used()
            by_chunk = zip(
                self._chunks, self._bases, np.split(used, used.searchsorted(self._bases[1:-1])), strict=False
            )
            names = save_chunks(
                self._shelf, self._family, [it.take(own - base) for it, base, own in by_chunk if len(own)]
            )
        self._shelf.keep_only([*names, *others])

    def _used(self) -> Ints:
        return np.bincount(self._places[self.has_vector]).nonzero()[0]


def distinct_rows(documents: Collection, rows: Ints) -> Ints:
    """One for each text, in order of fingerprint, which doesn't depend on the order of indexing."""
    return rows[np.unique(documents.fingerprints[rows], return_index=True)[1]]
