"""SCRD step 6: assigns each reference document to the target that it is about, or to none.

Evidence is in log odds. Only phrases and subjects that few targets share are looked at, so the cost grows
with the references, and not with references times targets.
"""

import math
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import (
    NO_FLOATS,
    NO_INTS,
    Floats,
    Ints,
    best_by,
    contains,
    find_all,
    joined,
    pack,
    softmax_by,
    spread,
    sum_by,
    tally,
    unpack,
)
from ontolens.progress import Monitor
from ontolens.semantics.link_peers import peer_evidence
from ontolens.semantics.profiles import MAX_SHARERS, Profiles, Vocabulary, profile, vocabulary_of
from ontolens.semantics.votes import Votes
from ontolens.store.annotations import Subjects
from ontolens.store.collection import Collection, Part
from ontolens.store.snapshot import Snapshot
from ontolens.store.word_index import FIELDS
from ontolens.text.phrase_keys import find_phrases

LINK_PROBABILITY = 0.45
SEED_PROBABILITY = 0.6
PRIOR = -5.0
_RAREST = math.log(20_000)  # a phrase in one document of so many is as rare as they come
_COMMON_SHARE, _COMMON_COUNT = 0.012, 25  # references that a phrase other than a title may be in
_MANY_TARGETS = 8000
_USUAL_SHARE = 0.5  # of references that are about some target, which the weights assume
_BATCH_TOKENS = 3_000_000  # bounds the memory that linking needs
_STAGE = "Linking references"


class _Found(NamedTuple):
    """Each profile phrase in each reference of a batch."""

    references: Ints
    phrases: Ints
    times: Ints


def link_references(snapshot: Snapshot, monitor: Monitor) -> tuple[Ints, Ints]:
    """Rows of references, and the row of each one's target.

    Where the documents serve as their own references, resembling a target is not enough: one must name it.
    """
    targets, references = snapshot.documents, snapshot.references
    if not targets.count or not references.count:
        return NO_INTS, NO_INTS
    batches = [
        (part, rows) for part in references.parts for rows in part.segment.index.batches(_BATCH_TOKENS)
    ]
    steps = 2 * len(batches) + 1
    monitor.report(_STAGE, 0, steps)
    profiles = profile(targets, snapshot.language, titles_only=snapshot.self_referenced)
    vocabularies = {part.base: vocabulary_of(part, snapshot.language) for part in references.parts}
    found = []
    for part, rows in batches:
        found.append(_find(part, rows, vocabularies[part.base], profiles, references))
        monitor.report(_STAGE, len(found), steps)
    frequencies = sum(np.bincount(it.phrases, minlength=len(profiles.phrases)) for it in found)
    by_subject = _subject_evidence(targets, references)
    pieces = []
    for (part, rows), phrases in zip(batches, found, strict=True):
        low, high = by_subject.keys.searchsorted(pack(np.add([rows.start, rows.stop], part.base), 0))
        subjects = Votes(by_subject.keys[low:high], by_subject.weights[low:high])
        pieces.append(
            _odds(_phrase_evidence(phrases, np.asarray(frequencies), profiles, snapshot), subjects, snapshot)
        )
        monitor.report(_STAGE, len(found) + len(pieces), steps)
    odds = Votes(
        joined([it.keys for it in pieces]), np.concatenate([NO_FLOATS, *(it.weights for it in pieces)])
    )
    odds = _with_fitting_prior(odds, references.count)
    if not snapshot.self_referenced:
        peers = peer_evidence(references, list(vocabularies.values()), *_likeliest(odds, SEED_PROBABILITY))
        keys, gains = sum_by(
            np.append(odds.keys, peers.keys), np.append(0.8 * (odds.weights - PRIOR), peers.weights)
        )
        odds = Votes(keys, gains + 0.8 * PRIOR)
    return _likeliest(odds, LINK_PROBABILITY)


def _find(
    part: Part, rows: range, vocabulary: Vocabulary, profiles: Profiles, references: Collection
) -> _Found:
    field_starts = part.segment.index.field_starts[rows.start * FIELDS : rows.stop * FIELDS + 1]
    stream = part.segment.index.stream[field_starts[0] : field_starts[-1]]
    joins = np.ones(len(stream) + 1, np.bool_)
    joins[field_starts - field_starts[0]] = False
    found = find_phrases(profiles.phrases, profiles.beginnings, vocabulary.keys, stream, joins[:-1])
    token_rows = (part.base + np.arange(rows.start, rows.stop, dtype=np.int32)).repeat(
        np.diff(field_starts[::FIELDS])
    )
    keys, times = tally(pack(token_rows[found.starts], found.phrases))
    is_live = references.live[keys >> 32]
    return _Found._make(column[is_live].astype(np.int32) for column in (*unpack(keys), times))


def _phrase_evidence(found: _Found, frequencies: Ints, profiles: Profiles, snapshot: Snapshot) -> Votes:
    targets, references = snapshot.documents, snapshot.references
    is_rare = frequencies <= max(_COMMON_SHARE * references.count, _COMMON_COUNT)
    sharers = profiles.sharers
    found = _Found._make(column[(is_rare | profiles.is_title)[found.phrases]] for column in found)
    owners, entries = spread(found.phrases, found.phrases + sharers[found.phrases])
    phrases, repeats, rows = found.phrases[owners], np.log2(found.times[owners]), profiles.targets[entries]
    documents = 100 + references.count + targets.count
    rarity = np.minimum(np.log(documents / (frequencies[phrases] + sharers[phrases])) / _RAREST, 1)
    few_targets = max(
        math.log(_MANY_TARGETS / (targets.count + 100)), 0
    )  # so few titles seldom occur by chance
    words = profiles.content_words[entries]
    as_title = (9 * rarity + few_targets - 5.5 + 1.5 * np.minimum(words, 3)) * (words > 0)
    # Where the ontology knows the target, a mention of its title already counts through the subject.
    is_known = np.bincount(targets.subjects.rows, targets.subjects.weights, targets.size)[rows] > 0.9
    weights = np.where(
        profiles.is_title[entries],
        as_title * np.where(is_known, 0.25, 1) + 0.6 * repeats * (as_title > 2),
        is_rare[phrases]
        * np.where(words > 1, 1.5 * rarity + 0.7 * repeats, 4.5 * rarity - 1.8 + 1.3 * rarity * repeats),
    )
    return Votes(*sum_by(pack(found.references[owners], rows), np.maximum(weights, 0)))


def _subject_evidence(targets: Collection, references: Collection) -> Votes:
    rows, concepts, weights = Subjects._make(it[targets.subjects.weights > 0.5] for it in targets.subjects)
    order = concepts.argsort(kind="stable")
    order = order[np.bincount(concepts)[concepts[order]] <= MAX_SHARERS]
    theirs = _mentioned(targets) if references is targets else references.subjects
    owners, places = find_all(concepts[order], theirs.concepts)
    shared = np.minimum(theirs.weights[owners] * weights[order[places]], 0.999)
    return Votes(
        *sum_by(pack(theirs.rows[owners], rows[order[places]]), 4.6 + 0.65 * np.log(shared / (1 - shared)))
    )


def _mentioned(documents: Collection) -> Subjects:
    """A target is about its own subject, so as a reference it goes by what else it spends words on."""
    keys, lengths = [], []
    for part, _, rows in documents.by_part(documents.live.nonzero()[0]):
        if part.annotations:
            found = part.annotations.mentions(rows)
            keys.append(pack(rows[found.rows] + part.base, found.concepts))
            lengths.append(found.lengths)
    named, words = sum_by(joined(keys), joined(lengths))
    return Subjects(*unpack(named), words**3 / (words**3 + 5))


def _with_fitting_prior(odds: Votes, references: int) -> Votes:
    """Where few references are about any target, a weak resemblance is likelier to be chance."""
    shift = 0.0
    for _ in range(3):
        linked = softmax_by(odds.keys >> 32, odds.weights + shift).sum()
        share = (linked + 20 * _USUAL_SHARE) / (references + 20)
        shift = min(max(math.log(share / _USUAL_SHARE), -3), 0)
    return Votes(odds.keys, odds.weights + shift)


def _odds(phrases: Votes, subjects: Votes, snapshot: Snapshot) -> Votes:
    """For the pairs of reference and target that stand any chance."""
    targets = snapshot.documents
    keys, scores = sum_by(
        np.append(phrases.keys, subjects.keys), np.append(phrases.weights, subjects.weights)
    )
    rows, target_rows = unpack(keys)
    # A long target shares more words by chance.
    scores += PRIOR - 0.5 * np.log(np.clip(targets.lengths[target_rows], 40, 400) / 80)
    kept = scores > PRIOR + 1
    if snapshot.self_referenced:
        kept &= contains(phrases.keys, keys) & (
            targets.fingerprints[rows] != targets.fingerprints[target_rows]
        )
    return Votes(keys[kept], scores[kept])


def _likeliest(odds: Votes, least_probability: float) -> tuple[Ints, Ints]:
    """A reference with two targets that are about as likely is left unlinked."""
    references, targets = unpack(odds.keys)
    probabilities: Floats = softmax_by(references, odds.weights)
    best = best_by(references, probabilities)
    others = probabilities.copy()
    others[best] = 0
    runners_up = others[best_by(references, others)]
    best = best[(probabilities[best] > least_probability) & (probabilities[best] > 1.5 * runners_up)]
    return references[best], targets[best]
