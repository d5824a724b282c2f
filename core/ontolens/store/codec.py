"""Lets Whoosh read our segments through its own reader interface."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

import numpy as np
from whoosh import fields
from whoosh.codec import base
from whoosh.matching import ListMatcher
from whoosh.reading import TermInfo

from ontolens.arrays.ops import Ints, run_starts
from ontolens.store.segment import Segment
from ontolens.store.terms import Field, TextTerm, word_key
from ontolens.store.word_index import FIELDS, WordIndex
from ontolens.text.spelling import near_words

TEXT = "text"
WORD_FIELDS: dict[str, Field | None] = {"name": Field.NAME, TEXT: None, "title": Field.TITLE}
SCHEMA = fields.Schema(**{name: fields.TEXT() for name in WORD_FIELDS})
_FIELD_GAP = 1000  # so that no phrase runs on from a title into the body
_PAGE = 512  # words decoded at a time


class ArrayCodec(base.Codec):  # type: ignore[misc]
    def terms_reader(self, storage: Any, segment: Any) -> "_Terms":
        return _Terms(storage.segment(segment).index)

    def per_document_reader(self, storage: Any, segment: Any) -> "_Documents":
        return _Documents(storage.segment(segment), segment)

    def automata(self, storage: Any, segment: Any) -> "_NearWords":
        return _NearWords()


class _NearWords:
    """Whoosh's own automaton takes longer to build than this takes to scan the vocabulary."""

    def terms_within(self, index: WordIndex, word: str, edits: int, prefix: int = 0) -> list[str]:
        candidates = index.words.between(*index.words.prefix_range(word[:prefix]))
        return [near for near, _ in near_words(word, candidates, edits)]


class _Terms(base.TermsReader):  # type: ignore[misc]
    """All fields list the one vocabulary, so a listed word may have no postings in a field."""

    def __init__(self, index: WordIndex) -> None:
        self._index = index

    def __contains__(self, term: tuple[str, bytes]) -> bool:
        return self.doc_frequency(*term) > 0

    def indexed_field_names(self) -> list[str]:
        return list(WORD_FIELDS)

    def cursor(self, fieldname: str, fieldobj: Any) -> WordIndex:
        return self._index

    def terms_from(self, fieldname: str, prefix: bytes) -> Iterator[tuple[str, bytes]]:
        words = self._index.words
        for start in range(words.first_from(prefix.decode()), len(words), _PAGE):
            for word in words.between(start, min(start + _PAGE, len(words))):
                yield fieldname, word.encode()

    def term_info(self, fieldname: str, text: bytes) -> TermInfo:
        rows, counts = self._index.postings(_term(fieldname, text))
        if not len(rows):
            raise KeyError(text)
        return TermInfo(weight=int(counts.sum()), df=len(rows), minid=rows.item(0), maxid=rows.item(-1))

    def doc_frequency(self, fieldname: str, text: bytes) -> int:
        return len(self._index.postings(_term(fieldname, text)).rows)

    def matcher(self, fieldname: str, text: bytes, format_: Any, scorer: Any = None) -> "_Matcher":
        return _Matcher(self._index, self._index.occurrences(_term(fieldname, text))[0], format_, scorer)


class _Matcher(ListMatcher):  # type: ignore[misc]
    def __init__(self, index: WordIndex, places: Ints, format_: Any, scorer: Any) -> None:
        rows, fields_before = np.divmod(index.field_starts.searchsorted(places, "right") - 1, FIELDS)
        self._positions = places - index.row_starts[rows] + fields_before * _FIELD_GAP
        self._firsts = np.append(run_starts(rows), len(rows))
        super().__init__(
            rows[self._firsts[:-1]].tolist(), np.diff(self._firsts).tolist(), None, format_, scorer
        )

    def skip_to(self, row: int) -> None:
        self._i: int = bisect_left(self._ids, row, self._i)

    def value_as(self, astype: str) -> list[int]:
        positions: list[int] = self._positions[self._firsts[self._i] : self._firsts[self._i + 1]].tolist()
        return positions


class _Documents(base.PerDocumentReader):  # type: ignore[misc]
    def __init__(self, segment: Segment, record: Any) -> None:
        self._segment = segment
        self.doc_count, self.doc_count_all = record.doc_count, record.doc_count_all
        self.has_deletions, self.is_deleted = record.has_deletions, record.is_deleted
        self.deleted_docs = record.deleted_docs

    def stored_fields(self, row: int) -> dict[str, str]:
        return {"title": self._segment.rows[row].title, TEXT: self._segment.text.text(row)}


def _term(fieldname: str, text: bytes) -> TextTerm:
    return TextTerm("", (word_key(text.decode()),), field=WORD_FIELDS[fieldname])
