"""A library's sentence embeddings, as a search reads them. Nothing here builds, downloads or waits."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from ontolens.arrays.ops import Floats
from ontolens.models.encoder import LAYOUT, Encoder, encoder_in
from ontolens.models.hub import local_folder
from ontolens.models.shelf import Shelf
from ontolens.models.vectors import VectorIndex
from ontolens.results import Span
from ontolens.store.collection import Collection
from ontolens.store.snapshot import Snapshot
from ontolens.store.terms import TextTerm

KIND = "embeddings"
FLOOR = 0.2
_SAMPLE = 20
_FLOOR_FOR_NONSENSE = 0.5
_WORD_PIECE_LETTERS = 3.5  # a word that the model cuts into shorter pieces than this is unknown to it


class EmbeddingIndex(VectorIndex):
    def __init__(self, shelf: Shelf, encoder: Encoder, documents: Collection) -> None:
        super().__init__(shelf, encoder.family, documents)
        self.encoder = encoder

    @cached_property
    def fluency(self) -> float:
        """Of the model in this library's language. The order of indexing doesn't change the sample."""
        documents = self._documents
        rows = self.has_vector.nonzero()[0]
        rows = rows[documents.fingerprints[rows].argpartition(min(_SAMPLE, len(rows) - 1))[:_SAMPLE]]
        openings = (
            part.segment.text.passage(row, 0, 1).text[:300]
            for part, row in map(documents.locate, rows.tolist())
        )
        return self.encoder.fluency(" ".join(openings))

    def query_vector(self, text: str) -> Floats:
        return self.encoder.embed(text)

    def floor(self, terms: Iterable[TextTerm]) -> float:
        """The cosine that a hit needs. Even nonsense is somewhat like something, so it has to do better."""
        return FLOOR if any(map(self._is_word, terms)) else _FLOOR_FOR_NONSENSE

    def best_passage(self, row: int, vector: Floats) -> Span | None:
        if not self.has_vector[row]:
            return None
        vectors, spans = self.passages(row)
        return Span(*spans[(vectors @ vector).argmax()].tolist())

    def _is_word(self, term: TextTerm) -> bool:
        if len(self._documents.postings(term).rows):
            return True
        pieces = self.encoder.count(term.label)
        return pieces == 1 or len(term.label) >= _WORD_PIECE_LETTERS * pieces


def embedding_index(snapshot: Snapshot, model: str, models: Path) -> EmbeddingIndex | None:
    """None if the model is not on this computer, or no document is embedded. It may be incomplete."""
    shelf = Shelf(models, KIND)
    if not shelf.names() or not (folder := local_folder(model, LAYOUT)):
        return None
    encoder = encoder_in(folder)
    index = shelf.cached(snapshot, encoder, lambda: EmbeddingIndex(shelf, encoder, snapshot.documents))
    return index if index.has_vector.any() else None


def is_embedded(snapshot: Snapshot, model: str, models: Path) -> bool:
    index = embedding_index(snapshot, model, models)
    return index.is_complete if index else not snapshot.documents.count
