"""Documents as the stems that they hold, read from the index, and the weights of TF-IDF."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ontolens.arrays.ops import NO_INTS, Floats, Ints, distinct, find, joined, offsets_of, spread
from ontolens.arrays.strings import keys_of
from ontolens.store.collection import Collection, Part
from ontolens.store.terms import STEM_SEED, Field
from ontolens.store.word_index import FIELDS
from ontolens.text.languages import Language

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BATCH_TOKENS = 4_000_000


def sublinear_tf(tf: Ints | float) -> Floats:
    weights: Floats = 1 + np.log(tf, dtype=np.float64)
    return weights


def smooth_idf(document_frequency: Ints | int, documents: int) -> Floats:
    idf: Floats = 1 + np.log((1 + documents) / (1 + document_frequency))
    return idf


def stem_keys(part: Part, language: Language) -> Ints:
    """For each word of the segment."""
    return keys_of(language.stems(part.segment.index.words.all()), STEM_SEED)


class Texts(NamedTuple):
    stream: Ints
    """The stems of all the texts, end to end, as places in a vocabulary."""
    offsets: Ints
    stems: int
    """The size of the vocabulary."""

    def counts(self) -> "csr_array[np.integer[Any]]":
        """Texts by stems."""
        from scipy.sparse import csr_array

        ones = np.ones(len(self.stream), np.int32)
        counts = csr_array((ones, self.stream, self.offsets), (len(self.offsets) - 1, self.stems), copy=True)
        counts.sum_duplicates()
        return counts

    def tf_idf(self, idf: Floats) -> "csr_array[np.float32]":
        """Rows of unit length."""
        counts = self.counts()
        values = sublinear_tf(counts.data) * idf[counts.indices]
        owners = np.arange(counts.shape[0]).repeat(np.diff(counts.indptr))
        weights: csr_array[np.float32] = counts.astype(np.float32)
        weights.data[:] = values / np.sqrt(np.bincount(owners, values**2))[owners]
        return weights


class StemReader:
    """Reads titles and bodies. File names are left out, since a rename must not change a vector."""

    def __init__(self, documents: Collection, language: Language) -> None:
        self._documents = documents
        self._keys = {part.base: stem_keys(part, language) for part in documents.parts}
        function_words = keys_of(language.stems(list(language.function_words)), STEM_SEED)
        self.vocabulary = np.setdiff1d(distinct(joined(list(self._keys.values()))), function_words, True)
        """The keys of all stems but those of function words, sorted."""

    def texts(self, rows: Ints, vocabulary: Ints, longest: int = 2**31) -> Texts:
        """In the order given, with only the stems in the sorted vocabulary."""
        order = rows.argsort()
        pieces = [NO_INTS] * len(rows)
        for part, first, own in self._documents.by_part(rows[order]):
            places, is_known = find(vocabulary, self._keys[part.base])
            index = part.segment.index
            starts = index.field_starts[own * FIELDS + Field.TITLE]
            owners, positions = spread(starts, np.minimum(index.row_starts[own + 1], starts + longest))
            words = index.stream[positions]
            is_kept = is_known[words]
            cuts = owners[is_kept].searchsorted(np.arange(1, len(own)))
            for place, piece in zip(
                order[first:].tolist(), np.split(places[words[is_kept]], cuts), strict=False
            ):
                pieces[place] = piece
        return Texts(joined(pieces), offsets_of(list(map(len, pieces))), len(vocabulary))

    def batches(self, rows: Ints) -> Iterator[Ints]:
        """So that the memory that `texts` needs doesn't grow with the library."""
        numbers = self._documents.lengths[rows].cumsum() // _BATCH_TOKENS
        return filter(len, np.split(rows, np.diff(numbers).nonzero()[0] + 1))
