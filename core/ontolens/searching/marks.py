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
        row_starts = index.row_starts[rows]
        bodies = index.field_starts[rows * FIELDS + Field.BODY].tolist()
        marks: list[list[Mark]] = [[] for _ in bodies]
        starts, ends, targets = index.occurrences_of_each(self._terms, rows)
        owners = row_starts.searchsorted(starts, "right") - 1
        for owner, start, end, target in zip(
            *(it.tolist() for it in (owners, starts, ends, targets)), strict=True
        ):
            marks[owner].append(Mark(start - bodies[owner], end - bodies[owner], target))
        if self._concepts and self._ontology and part.annotations:
            graph, mentions = self._ontology.graph, part.annotations.mentions(rows)
            columns = np.array(
                [
                    mentions.rows,
                    row_starts[mentions.rows] + mentions.positions,
                    mentions.lengths,
                    mentions.concepts,
                ]
            ).T
            for target, concept in enumerate(self._concepts, len(self._terms)):
                is_it = mentions.concepts == concept
                # A narrower topic stands for its broader one, but not every film for "film".
                if not graph.has_members[concept] and len(graph.children_of(concept)):
                    is_it |= graph.are_joined(mentions.concepts, UP, np.array(concept))
                for owner, start, length, named in columns[is_it].tolist():
                    marks[owner].append(
                        Mark(start - bodies[owner], start + length - bodies[owner], target, named)
                    )
        return [sorted(it) for it in marks]
