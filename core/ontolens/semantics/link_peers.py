"""What references say about each other: those about one target share rare words that the target lacks."""

from collections.abc import Sequence

import numpy as np

from ontolens.arrays.ops import (
    NO_FLOATS,
    Ints,
    find,
    find_all,
    joined,
    members,
    offsets_of,
    pack,
    sum_by,
    tally,
    unpack,
)
from ontolens.semantics.profiles import Vocabulary
from ontolens.semantics.votes import Votes
from ontolens.store.collection import Collection, Part

PEER_WEIGHT = 10.0
MAX_REFERENCES = 120  # that a word may be in
_FEW_REFERENCES = 6  # a word in no more than these needs only one linked reference, and not two
_FULL_SIZE = 5000  # with fewer references, everyday words are rare too, and count for less


def peer_evidence(
    references: Collection, vocabularies: Sequence[Vocabulary], linked: Ints, targets: Ints
) -> Votes:
    """Log odds for packed (reference, target) pairs, given the references that are surely linked."""
    target_of = np.full(references.size, -1)
    target_of[linked] = targets
    pieces = [
        (part, vocabulary.keys) for part, vocabulary in zip(references.parts, vocabularies, strict=True)
    ]
    counted = [_live_frequencies(part, references) for part, _ in pieces]
    words, frequencies = sum_by(joined([keys for _, keys in pieces]), joined(counted))
    is_rare = (frequencies > 1) & (frequencies <= min(MAX_REFERENCES, max(references.count // 20, 4)))
    words, frequencies = words[is_rare], frequencies[is_rare]

    postings = [_postings(part, keys, words, references) for part, keys in pieces]
    seeds = [pack(numbers, target_of[rows])[target_of[rows] >= 0] for numbers, rows in postings]
    pairs, counts = tally(joined(seeds))
    pair_words, pair_targets = unpack(pairs)
    totals = np.bincount(pair_words, counts, len(words))
    needed = np.where(frequencies <= _FEW_REFERENCES, 1, 2)
    usable = counts >= needed[pair_words]
    pair_words, pair_targets, counts = pair_words[usable], pair_targets[usable], counts[usable]

    found = []
    weight = PEER_WEIGHT * min(references.count / _FULL_SIZE, 1) ** 0.5
    for numbers, rows in postings:
        owners, places = find_all(pair_words, numbers)
        numbers, rows = numbers[owners], rows[owners]
        # A reference is no evidence for itself.
        others = counts[places] - (target_of[rows] == pair_targets[places])
        shares = others / (totals[numbers] - (target_of[rows] >= 0) + 2)
        counts_for = others >= needed[numbers]
        found.append(sum_by(pack(rows, pair_targets[places])[counts_for], weight * shares[counts_for] ** 2))
    return Votes(joined([keys for keys, _ in found]), np.concatenate([NO_FLOATS, *(it for _, it in found)]))


def _live_frequencies(part: Part, references: Collection) -> Ints:
    index = part.segment.index
    is_live = references.live[part.base :][index.posting_rows]
    return np.diff(offsets_of(is_live)[index.posting_offsets])


def _postings(part: Part, keys: Ints, words: Ints, references: Collection) -> tuple[Ints, Ints]:
    """Pairs of an index into `words` and a live row that has the word."""
    index = part.segment.index
    numbers, is_wanted = find(words, keys)
    wanted = is_wanted.nonzero()[0]
    owners, places = members(index.posting_offsets, wanted)
    rows = np.add(index.posting_rows[places], part.base, dtype=np.int32)
    return numbers[wanted][owners][references.live[rows]].astype(np.int32), rows[references.live[rows]]
