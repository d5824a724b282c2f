"""What marks each target document out: its title, and its rarest words and pairs of words."""

from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints, Mask, distinct, joined, offsets_of, run_starts, spread
from ontolens.arrays.strings import keys_of
from ontolens.store.collection import Collection, Part
from ontolens.store.terms import Field
from ontolens.store.word_index import FIELDS
from ontolens.text.languages import Language
from ontolens.text.phrase_keys import MAX_PHRASE_WORDS, extend_keys, span_keys

PROFILE_TOKENS = 400  # a document says what it is about early on
MAX_SHARERS = 12  # targets that may have a phrase in common before it marks none of them out


class Profiles(NamedTuple):
    """Pairs of a phrase and a target that has it, in order of phrase and with titles first."""

    phrases: Ints
    """Keys, as `phrase_keys` makes them."""
    targets: Ints
    is_title: Mask
    content_words: Ints
    beginnings: Ints
    sharers: Ints
    """At the first pair of each phrase, its number of pairs."""


class Vocabulary(NamedTuple):
    """For each word of a segment."""

    keys: Ints
    is_content: Mask


def vocabulary_of(part: Part, language: Language) -> Vocabulary:
    words = part.segment.index.words.all()
    return Vocabulary(keys_of(words), np.array([it not in language.function_words for it in words], np.bool_))


class _Entries(NamedTuple):
    phrases: Ints
    targets: Ints
    is_title: Ints
    content_words: Ints


def profile(targets: Collection, language: Language, *, titles_only: bool) -> Profiles:
    pieces: list[_Entries] = []
    beginnings = []
    for part, _, rows in targets.by_part(targets.live.nonzero()[0]):
        vocabulary = vocabulary_of(part, language)
        for find in (_titles,) if titles_only else (_titles, _body_phrases):
            entries, starts = find(part, rows, vocabulary)
            pieces.append(entries._replace(targets=entries.targets + part.base))
            beginnings.append(starts)
    entries = _Entries._make(map(np.concatenate, zip(*pieces, strict=True)))
    entries = _take(entries, np.lexsort((entries.targets, -entries.is_title, entries.phrases)))
    is_repeat = (np.diff(entries.phrases) == 0) & (np.diff(entries.targets) == 0)
    entries = _take(entries, np.append(True, ~is_repeat)[: len(entries.phrases)])

    firsts = run_starts(entries.phrases)
    sizes = np.diff(firsts, append=len(entries.phrases))
    titled = np.add.reduceat(entries.is_title, firsts, dtype=np.int64)
    entries = _take(
        entries, np.where(entries.is_title, titled.repeat(sizes), sizes.repeat(sizes)) <= MAX_SHARERS
    )
    phrases, is_title = entries.phrases, entries.is_title > 0
    sharers = phrases.searchsorted(phrases, "right") - np.arange(len(phrases))
    return Profiles(
        phrases, entries.targets, is_title, entries.content_words, distinct(joined(beginnings)), sharers
    )


def _take(entries: _Entries, chosen: Ints | Mask) -> _Entries:
    return _Entries._make(column[chosen] for column in entries)


def _titles(part: Part, rows: Ints, vocabulary: Vocabulary) -> tuple[_Entries, Ints]:
    """The file's name stands in for a missing title."""
    index = part.segment.index
    sizes = np.diff(index.field_starts)
    fields = rows * FIELDS + np.where(sizes[rows * FIELDS + Field.TITLE] > 0, Field.TITLE, Field.NAME)
    usable = (sizes[fields] > 0) & (sizes[fields] <= MAX_PHRASE_WORDS)
    rows, fields = rows[usable], fields[usable]
    owners, places = spread(index.field_starts[fields], index.field_starts[fields + 1])
    words = index.stream[places]
    keys, beginnings = span_keys(vocabulary.keys[words], offsets_of(sizes[fields])[:-1], sizes[fields])
    content = np.bincount(owners, vocabulary.is_content[words], len(rows)).astype(np.int8)
    return _Entries(keys, rows, np.ones(len(rows), np.int8), content), beginnings


def _body_phrases(part: Part, rows: Ints, vocabulary: Vocabulary) -> tuple[_Entries, Ints]:
    index = part.segment.index
    starts = index.field_starts[rows * FIELDS + Field.TITLE]
    owners, places = spread(starts, np.minimum(starts + PROFILE_TOKENS, index.row_starts[rows + 1]))
    words = index.stream[places]
    keys, is_content = vocabulary.keys[words], vocabulary.is_content[words]
    singles = is_content.nonzero()[0]
    pairs = (is_content[:-1] & is_content[1:] & (owners[:-1] == owners[1:])).nonzero()[0]
    phrases = np.append(keys[singles], extend_keys(keys[pairs], keys[pairs + 1]))
    content = np.array([1, 2], np.int8).repeat([len(singles), len(pairs)])
    entries = _Entries(
        phrases, rows[owners[np.append(singles, pairs)]], np.zeros(len(phrases), np.int8), content
    )
    return entries, distinct(keys[pairs])
