"""Where in documents the query's words and concepts stand."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints
from ontolens.ontology.graph import UP
from ontolens.ranking.rankers.bm25 import idf
from ontolens.store.collection import Part
from ontolens.store.snapshot import Snapshot
from ontolens.store.terms import Field, TextTerm
from ontolens.store.word_index import FIELDS

NO_CONCEPT = -1


class Mark(NamedTuple):
    start: int
    end: int
    """In tokens of the body. Negative in the title or the file's name."""
    target: int
    """Which of the query's terms and concepts it is, as an index into `Marker.weights`."""
    concept: int = NO_CONCEPT


class Marker:
    def __init__(self, snapshot: Snapshot, terms: Sequence[TextTerm], concepts: Sequence[int]) -> None:
        documents = snapshot.documents
        self._terms, self._concepts, self._ontology = terms, concepts, snapshot.ontology
        postings = [*map(documents.postings, terms), *map(documents.concept_postings, concepts)]
        self.weights = [idf(len(it.rows), documents.count) for it in postings]

    def marks(self, part: Part, rows: Ints) -> list[list[Mark]]:
        """For each of the part's sorted rows, in order of position."""
        index = part.segment.index
        row_starts, body_starts = index.row_starts[rows], index.field_starts[rows * FIELDS + Field.BODY]
        marks: list[list[Mark]] = [[] for _ in range(len(rows))]

        def add(owners: Ints, starts: Ints, ends: Ints, target: int, concepts: Sequence[int] = ()) -> None:
            spans = zip(
                owners.tolist(),
                (starts - body_starts[owners]).tolist(),
                (ends - starts).tolist(),
                strict=True,
            )
            for place, (owner, start, length) in enumerate(spans):
                marks[owner].append(
                    Mark(start, start + length, target, concepts[place] if concepts else NO_CONCEPT)
                )

        for target, term in enumerate(self._terms):
            starts, ends = index.occurrences(term, rows)
            add(row_starts.searchsorted(starts, "right") - 1, starts, ends, target)
        if self._concepts and self._ontology and part.annotations:
            graph, mentions = self._ontology.graph, part.annotations.mentions(rows)
            starts = row_starts[mentions.rows] + mentions.positions
            for target, concept in enumerate(self._concepts, len(self._terms)):
                is_it = mentions.concepts == concept
                if not graph.has_members[
                    concept
                ]:  # a narrower topic stands for it, but not every film for "film"
                    is_it |= graph.are_joined(mentions.concepts, UP, np.array(concept))
                found = is_it.nonzero()[0]
                add(
                    mentions.rows[found],
                    starts[found],
                    (starts + mentions.lengths)[found],
                    target,
                    mentions.concepts[found].tolist(),
                )
        return [sorted(it) for it in marks]
