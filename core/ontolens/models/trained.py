"""Models trained on the library's own text, as a search reads them. Nothing here trains or waits.

Each gives a vector to every stem. A text's vector is the sum of those of its stems, weighted by TF-IDF, so
a query and a new document are folded in alike, and always with the same answer.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ontolens.arrays.file import ArrayFile
from ontolens.arrays.ops import Floats, find
from ontolens.models.shelf import Shelf
from ontolens.models.stems import smooth_idf, sublinear_tf
from ontolens.models.vectors import VectorIndex, unit
from ontolens.store.collection import Collection
from ontolens.store.snapshot import Snapshot
from ontolens.store.terms import TextTerm

PACKAGES = {"lsa": "sklearn", "word2vec": "gensim", "doc2vec": "gensim"}
"""The kinds of model, and what trains each."""
FLOOR = 0.1
TOPICS_FROM = 500
"""With embeddings and so many documents, `auto` uses LSA too."""
FORMAT = 1
MODEL_SUFFIX = ".model"
_MOST_EXAMPLES = 50


class Placed(NamedTuple):
    """A query in a model's space."""

    vector: Floats
    coverage: float
    """For LSA, the share of the query's length that its topics hold."""


class TrainedIndex(VectorIndex):
    def __init__(self, shelf: Shelf, model: ArrayFile, documents: Collection) -> None:
        super().__init__(shelf, model.path.stem, documents)
        self.model = model

    def query_vector(self, terms: Mapping[TextTerm, float]) -> Floats | None:
        """None if no document has any of the terms."""
        placed = self.placed(terms)
        return placed.vector if placed else None

    def placed(self, terms: Mapping[TextTerm, float]) -> Placed | None:
        documents = self._documents
        known = [
            (vector, sublinear_tf(times) * smooth_idf(len(documents.postings(term).rows), documents.count))
            for term, times in terms.items()
            if (vector := self._vector(term)) is not None
        ]
        if not known:
            return None
        total = np.sum([vector * weight for vector, weight in known], axis=0)
        return Placed(
            unit(total), float(np.linalg.norm(total) / np.linalg.norm([weight for _, weight in known]))
        )

    def _vector(self, term: TextTerm) -> Floats | None:
        arrays, rows = self.model.arrays, self._documents.postings(term).rows
        rows = rows[self.has_vector[rows]]
        if not len(rows):
            return None
        places, is_known = find(arrays["stems"], np.array(term.keys[:1], np.int64))
        if is_known.any() and not term.preceded_by:
            known: Floats = arrays["vectors"][places.item()]
            return known
        # A phrase, or a word that training never saw, stands for the documents that have it.
        examples = rows[self._documents.fingerprints[rows].argsort()[:_MOST_EXAMPLES]]
        length: float = self.model.meta["typical_length"]
        return unit(self.vectors(examples).sum(axis=0)) * length


def trained_index(snapshot: Snapshot, kind: str, models: Path) -> TrainedIndex | None:
    """None if the model has not been trained. It may be incomplete."""
    shelf = Shelf(models, kind)
    return shelf.cached(snapshot, None, lambda: open_index(shelf, snapshot))


def is_trained(snapshot: Snapshot, kind: str, models: Path) -> bool:
    index = trained_index(snapshot, kind, models)
    return index.is_complete if index else not snapshot.documents.count


def open_index(shelf: Shelf, snapshot: Snapshot) -> TrainedIndex | None:
    """The latest model's. Its name starts with its generation."""
    names = [name for name in shelf.names() if name.endswith(MODEL_SUFFIX)]
    model = shelf.open(names[-1]) if names else None
    if not model or (model.meta["format"], model.meta["language"]) != (FORMAT, snapshot.language.code):
        return None
    return TrainedIndex(shelf, model, snapshot.documents)
