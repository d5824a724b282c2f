"""Finds many phrases in a stream of words at once, by a hash that grows a word at a time."""

from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import NO_INTS, Ints, Mask, contains, distinct, find, joined

MAX_PHRASE_WORDS = 24
_MULTIPLIER = np.int64(0x5851F42D4C957F2D)


def extend_keys(keys: Ints, word_keys: Ints) -> Ints:
    return keys * _MULTIPLIER + word_keys


def span_keys(word_keys: Ints, starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """The key of each span of one word or more, and the sorted keys of all their shorter beginnings."""
    keys = word_keys[starts]
    beginnings = []
    growing = np.arange(len(starts))
    for taken in range(1, int(lengths.max(initial=0))):
        growing = growing[lengths[growing] > taken]
        beginnings.append(keys[growing])
        keys[growing] = extend_keys(beginnings[-1], word_keys[starts[growing] + taken])
    return keys, distinct(joined(beginnings))


class Found(NamedTuple):
    starts: Ints
    lengths: Ints
    phrases: Ints
    """Indexes into the sorted phrase keys. Of equal keys, the first."""


def find_phrases(phrases: Ints, beginnings: Ints, word_keys: Ints, stream: Ints, joins: Mask) -> Found:
    """Every occurrence, overlapping or not. `joins` says which tokens may follow the one before them."""
    places, is_phrase = find(phrases, word_keys)
    starts = is_phrase[stream].nonzero()[0]
    found = [(starts, places[stream[starts]])]
    starts = contains(beginnings, word_keys)[stream].nonzero()[0]
    keys = word_keys[stream[starts]] if len(starts) else NO_INTS
    joins = np.append(joins, False)
    while len(starts):
        continues = joins[starts + len(found)]
        starts = starts[continues]
        keys = extend_keys(keys[continues], word_keys[stream[starts + len(found)]])
        order = keys.argsort()  # searching in order stays in the processor's cache
        starts, keys = starts[order], keys[order]
        places, is_phrase = find(phrases, keys)
        found.append((starts[is_phrase], places[is_phrase]))
        is_beginning = contains(beginnings, keys)
        starts, keys = starts[is_beginning], keys[is_beginning]
    lengths = np.arange(1, len(found) + 1).repeat([len(starts) for starts, _ in found])
    return Found(joined([starts for starts, _ in found]), lengths, joined([places for _, places in found]))
