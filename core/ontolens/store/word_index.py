"""A segment's words: postings for ranking, and the whole token stream in place of position lists.

The stream is as small as position lists would be. It also gives a document's words in order, which
snippets, merging and the trained rankers need.
"""

from collections.abc import Sequence
from functools import reduce
from itertools import pairwise

import numpy as np

from ontolens.arrays.file import Arrays
from ontolens.arrays.ops import (
    NO_INTS,
    Ints,
    Mask,
    contains,
    distinct,
    find_all,
    group_offsets,
    intersect,
    joined,
    members,
    narrowest,
    pack,
    run_starts,
    spread,
    sum_by,
    tally,
    unpack,
)
from ontolens.arrays.strings import StringTable, keys_of, string_arrays
from ontolens.store.terms import STEM_SEED, WORD_SEED, Field, Postings, TextTerm, word_key
from ontolens.text.languages import Language

FIELDS = len(Field)
_FEW_WORDS = 6  # up to which comparing with each word beats a lookup table


def word_arrays(words: Sequence[str], stream: Ints, field_starts: Ints, language: Language) -> Arrays:
    """`words` are sorted, and `field_starts` has FIELDS entries for each row and then the total."""
    lengths = np.diff(field_starts[::FIELDS])
    pairs, counts = tally(pack(stream, np.arange(len(lengths), dtype=np.int32).repeat(lengths)))
    posted_words, rows = unpack(pairs)
    keys = np.concatenate([keys_of(words, WORD_SEED), keys_of(language.stems(words), STEM_SEED)])
    order = keys.argsort(kind="stable")
    return {
        **string_arrays("words", words),
        "stream": narrowest(stream),
        "field_starts": field_starts.astype(np.int64),
        "posting_offsets": narrowest(group_offsets(posted_words, len(words))),
        "posting_rows": narrowest(rows),
        "posting_counts": narrowest(counts),
        "keys": keys[order],
        "key_words": narrowest(order % max(len(words), 1)),
    }


class WordIndex:
    def __init__(self, arrays: Arrays) -> None:
        self.words = StringTable(arrays, "words")
        self.stream: Ints = arrays["stream"]
        self.field_starts: Ints = arrays["field_starts"]
        self.row_starts = self.field_starts[::FIELDS].copy()
        self.posting_offsets: Ints = arrays["posting_offsets"]
        self.posting_rows: Ints = arrays["posting_rows"]
        self.posting_counts: Ints = arrays["posting_counts"]
        self._keys: Ints = arrays["keys"]
        self._key_words: Ints = arrays["key_words"]

    def batches(self, tokens: int) -> list[range]:
        """All the rows, in runs of about so many tokens."""
        firsts = run_starts(self.row_starts[:-1] // tokens).tolist()
        return [range(*bounds) for bounds in pairwise([*firsts, len(self.row_starts) - 1])]

    def word_numbers(self, keys: Sequence[int]) -> Ints:
        if len(keys) == 1:
            return self._key_words[self._keys.searchsorted(keys[0]) : self._keys.searchsorted(keys[0] + 1)]
        return distinct(self._key_words[find_all(self._keys, np.array(keys, np.int64))[1]])

    def postings(self, term: TextTerm) -> Postings:
        """Deleted rows included."""
        if term.is_plain:
            return self._word_postings(self.word_numbers(term.keys))
        starts = self.occurrences(term)[0]
        return Postings(*tally(self.row_starts.searchsorted(starts, "right") - 1))

    def occurrences(self, term: TextTerm, within: Ints | None = None) -> tuple[Ints, Ints]:
        """Where in the stream each match starts, and where it ends. `within` limits the rows."""
        sequences = [[self.word_numbers([word_key(word)]) for word in phrase] for phrase in term.phrases]
        if term.keys:
            sequences.append([self.word_numbers(keys) for keys in (*term.preceded_by, term.keys)])
        found = [self._sequence(slots, term, within) for slots in sequences if all(map(len, slots))]
        return joined([starts for starts, _ in found]), joined([ends for _, ends in found])

    def occurrences_of_each(self, terms: Sequence[TextTerm], rows: Ints) -> tuple[Ints, Ints, Ints]:
        """`occurrences` in a few rows, with each one's index among the terms. Plain words share one pass."""
        plain = [(key, number) for number, term in enumerate(terms) if term.is_plain for key in term.keys]
        keys, term_numbers = np.array(plain, np.int64).reshape(-1, 2).T
        owners, entries = find_all(self._keys, keys)
        words, numbers = unpack(distinct(pack(self._key_words[entries], term_numbers[owners])))
        places = spread(self.row_starts[rows], self.row_starts[rows + 1])[1]
        places = places[contains(words, self.stream[places])]
        hits, matched = find_all(words, self.stream[places])
        found = [(places[hits], places[hits] + 1, numbers[matched])]
        for number, term in enumerate(terms):
            if not term.is_plain:
                starts, ends = self.occurrences(term, rows)
                found.append((starts, ends, np.full(len(starts), number)))
        starts, ends, numbers = map(np.concatenate, zip(*found, strict=True))
        return starts, ends, numbers

    def _word_postings(self, words: Ints) -> Postings:
        if len(words) == 1:
            start, end = self.posting_offsets[words.item() : words.item() + 2].tolist()
            return Postings(self.posting_rows[start:end], self.posting_counts[start:end])
        places = members(self.posting_offsets, words)[1]
        return Postings(*sum_by(self.posting_rows[places], self.posting_counts[places].astype(np.int32)))

    def _sequence(self, slots: list[Ints], term: TextTerm, within: Ints | None) -> tuple[Ints, Ints]:
        rows = within
        if rows is None:
            holders = sorted((self._word_postings(words).rows for words in slots), key=len)
            rows = holders[0]
            for others in holders[1:]:
                rows = intersect(rows, others)
        starts = lasts = self._places(slots[0], rows.astype(np.int64), term.field)
        if len(slots) > 1:
            field_ends = self.field_starts[self.field_starts.searchsorted(starts, "right")]
            for words in slots[1:]:
                chains, nexts = spread(lasts + 1, np.minimum(lasts + 1 + term.slop, field_ends))
                fits = self._is_any(self.stream[nexts], words).nonzero()[0]
                if term.slop > 1:  # chains that meet go on as one
                    fits = fits[np.unique(nexts[fits], return_index=True)[1]]
                starts, lasts, field_ends = starts[chains[fits]], nexts[fits], field_ends[chains[fits]]
        return starts, lasts + 1

    def _places(self, words: Ints, rows: Ints, field: Field | None) -> Ints:
        """Where any of the words stands in these rows."""
        if not len(rows):
            return NO_INTS
        first, last = (0, FIELDS) if field is None else (field, field + 1)
        starts, ends = self.field_starts[rows * FIELDS + first], self.field_starts[rows * FIELDS + last]
        low, high = starts.item(0), ends.item(-1)
        if (ends - starts).sum() * 8 < high - low:
            places = spread(starts, ends)[1]
            return places[self._is_any(self.stream[places], words)]
        # Scanning everything between is quicker than gathering a good part of it.
        places = self._is_any(self.stream[low:high], words).nonzero()[0] + low
        return places[places < ends[starts.searchsorted(places, "right") - 1]]

    def _is_any(self, tokens: Ints, words: Ints) -> Mask:
        if len(words) > _FEW_WORDS:
            return np.isin(tokens, words, kind="table")
        is_any: Mask = reduce(np.logical_or, [tokens == word for word in words.tolist()])
        return is_any
