"""The concepts in a segment's documents. They have a file of their own, which a new ontology replaces."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ontolens.arrays.file import ArrayFile, write_arrays
from ontolens.arrays.ops import (
    NO_INTS,
    Floats,
    Ints,
    contains,
    find,
    group_offsets,
    members,
    narrowest,
    pack,
    related,
    run_starts,
    stable_order,
    sum_by,
    tally,
    unpack,
)
from ontolens.ontology.graph import UP, ConceptGraph
from ontolens.store.terms import Postings


class Mentions(NamedTuple):
    """In order of row and position."""

    rows: Ints
    positions: Ints
    """In tokens from the start of the row."""
    lengths: Ints
    concepts: Ints


class Subjects(NamedTuple):
    """What documents are about, in order of row."""

    rows: Ints
    concepts: Ints
    weights: Floats
    """From 0 to 1: how sure that is."""


def write_annotations(
    path: Path, row_count: int, mentions: Mentions, subjects: Subjects, graph: ConceptGraph, rejected: Ints
) -> None:
    """`rejected` holds sorted, packed (row, concept) pairs that the user has ruled out.

    They stay among the stored mentions, so that a change of mind needs no new analysis.
    """
    named, counts = tally(pack(mentions.rows, mentions.concepts))
    kept = ~contains(rejected, named)
    named, counts = named[kept], counts[kept]
    rows, concepts = unpack(named)
    owners, ancestors = related(concepts, lambda named: graph.along(named, UP))
    held, counts = sum_by(
        np.concatenate([named, pack(rows[owners], ancestors)]), np.append(counts, counts[owners])
    )
    kept = ~contains(rejected, held)
    (rows, concepts), counts = unpack(held[kept]), narrowest(counts[kept])
    by_concept = stable_order(concepts)
    firsts = run_starts(concepts[by_concept])
    arrays = {
        "mention_offsets": narrowest(group_offsets(mentions.rows, row_count)),
        "mention_positions": narrowest(mentions.positions),
        "mention_lengths": narrowest(mentions.lengths),
        "mention_concepts": narrowest(mentions.concepts),
        "held_offsets": narrowest(group_offsets(rows, row_count)),
        "held_concepts": narrowest(concepts),
        "posted_concepts": concepts[by_concept][firsts],
        "posting_offsets": narrowest(np.append(firsts, len(rows))),
        "posting_rows": narrowest(rows[by_concept]),
        "posting_counts": counts[by_concept],
        "subject_rows": narrowest(subjects.rows),
        "subject_concepts": narrowest(subjects.concepts),
        "subject_weights": subjects.weights.astype(np.float16),
        "rejected": rejected,
    }
    write_arrays(path, arrays, {})


class Annotations:
    """A document holds the concepts that it mentions, and all above them in the taxonomy."""

    def __init__(self, path: Path) -> None:
        self.file = ArrayFile(path)
        arrays = self._arrays = self.file.arrays
        self.rejected: Ints = arrays["rejected"]
        self.posted_concepts: Ints = arrays["posted_concepts"]
        self.posting_offsets: Ints = arrays["posting_offsets"]
        self.all_postings = Postings(arrays["posting_rows"], arrays["posting_counts"])
        self.all_subjects = Subjects._make(arrays[f"subject_{name}"] for name in Subjects._fields)

    def subjects(self) -> Subjects:
        """Less the rejected ones."""
        is_kept = ~contains(self.rejected, pack(self.all_subjects.rows, self.all_subjects.concepts))
        return Subjects._make(column[is_kept] for column in self.all_subjects)

    def postings(self, concept: int) -> Postings:
        place = int(self.posted_concepts.searchsorted(concept))
        if place == len(self.posted_concepts) or self.posted_concepts.item(place) != concept:
            return Postings(NO_INTS, NO_INTS)
        start, end = self.posting_offsets[place : place + 2].tolist()
        return Postings(self.all_postings.rows[start:end], self.all_postings.counts[start:end])

    def held(self, rows: Ints) -> tuple[Ints, Ints]:
        """Each concept that the rows hold, as (index into `rows`, concept), in order."""
        owners, places = members(self._arrays["held_offsets"], rows)
        return owners, self._arrays["held_concepts"][places].astype(np.int64)

    def mentions(self, rows: Ints, *, with_rejected: bool = False) -> Mentions:
        """With indexes into `rows` in place of rows."""
        owners, places = members(self._arrays["mention_offsets"], rows)
        if len(self.rejected) and not with_rejected:
            kept = ~contains(self.rejected, pack(rows[owners], self._arrays["mention_concepts"][places]))
            owners, places = owners[kept], places[kept]
        columns = (self._arrays[f"mention_{name}"][places].astype(np.int64) for name in Mentions._fields[1:])
        return Mentions(owners, *columns)


def gather_annotations(parts: Sequence[tuple[Annotations, Ints]]) -> tuple[Mentions, Subjects]:
    """The annotations of chosen rows of several segments, renumbered as if laid end to end."""
    mentions, subjects = [], []
    base = 0
    for annotations, rows in parts:
        found = annotations.mentions(rows, with_rejected=True)
        mentions.append(found._replace(rows=found.rows + base))
        places, is_chosen = find(rows, annotations.all_subjects.rows)
        subjects.append(
            Subjects._make(it[is_chosen] for it in annotations.all_subjects._replace(rows=places + base))
        )
        base += len(rows)
    return join_annotations(list(zip(mentions, subjects, strict=True)))


def join_annotations(pieces: Sequence[tuple[Mentions, Subjects]]) -> tuple[Mentions, Subjects]:
    mentions, subjects = zip(*pieces, strict=True)
    return (
        Mentions._make(map(np.concatenate, zip(*mentions, strict=True))),
        Subjects._make(map(np.concatenate, zip(*subjects, strict=True))),
    )
