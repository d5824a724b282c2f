"""SCRD step 3: finds the concepts that a batch of documents mention, and what each is about.

Nothing here depends on which other documents are in the batch.
"""

import numpy as np

from ontolens.arrays.ops import (
    Ints,
    Mask,
    best_by,
    contains,
    distinct,
    members,
    pack,
    spread,
    unpack,
)
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.lexicon import Matches, Trait
from ontolens.semantics.subjects import find_subjects
from ontolens.semantics.votes import ENOUGH_SUPPORT, cast_votes
from ontolens.store.annotations import Mentions, Subjects
from ontolens.store.word_index import FIELDS
from ontolens.text.batch import TokenBatch
from ontolens.text.tokens import Case, Gap


def annotate(tokens: TokenBatch, ontology: CompiledOntology) -> tuple[Mentions, Subjects]:
    """`tokens.starts` gives the start of each field of each row."""
    graph = ontology.graph
    row_starts = tokens.starts[::FIELDS]
    token_rows = np.arange(len(row_starts) - 1).repeat(np.diff(row_starts))
    matches = ontology.lexicon.match(tokens)
    is_possible, is_plain, is_clear = _weigh_spelling(matches, tokens, token_rows, ontology)

    anchors = matches.take(is_clear)
    anchors = anchors.take(_longest(anchors, len(token_rows)))
    votes = cast_votes(anchors, token_rows[anchors.starts], graph)
    support = votes.of(pack(token_rows[matches.starts], matches.concepts))
    antecedents = _antecedents(matches, anchors, token_rows)
    kept = (is_plain | (is_possible & (support >= ENOUGH_SUPPORT)) | (antecedents >= 0)).nonzero()[0]
    kept = kept[_longest(matches.take(kept), len(token_rows))]
    kept = kept[np.lexsort((matches.concepts[kept], matches.starts[kept]))]

    candidates = matches.take(kept)
    rows = token_rows[candidates.starts]
    fit = (
        np.where(antecedents[kept] >= 0, 1e3 + antecedents[kept] - row_starts[rows], 0)
        + support[kept]
        + 0.4 * _shares_a_parent(candidates, rows, anchors, token_rows[anchors.starts], graph)
        + 2.0 * (is_plain[kept] & candidates.has(Trait.PROPER) & (tokens.gaps[candidates.starts] == Gap.NONE))
        + 0.2 * is_plain[kept] * (1 + candidates.has(Trait.PROPER))
        + 0.1 * candidates.is_exact
        + 1e-4 * graph.varieties[candidates.concepts]
    )
    winners = best_by(candidates.starts, fit)
    chosen, rows = candidates.take(winners), rows[winners]
    mentions = Mentions(rows, chosen.starts - row_starts[rows], chosen.lengths, chosen.concepts)
    is_telling = (is_clear[kept] | (support[kept] >= ENOUGH_SUPPORT) | (antecedents[kept] >= 0))[winners]
    return mentions, find_subjects(chosen.take(is_telling), rows[is_telling], tokens, votes, graph)


def _weigh_spelling(
    matches: Matches, tokens: TokenBatch, token_rows: Ints, ontology: CompiledOntology
) -> tuple[Mask, Mask, Mask]:
    """Which matches may stand with support, which need none, and which are clear enough to give it."""
    starts = matches.starts
    is_capital = (tokens.cases == Case.CAPITALISED) | (tokens.cases == Case.UPPER)
    has_case = np.bincount(token_rows[is_capital], minlength=len(tokens.starts))[token_rows[starts]] > 0
    is_proper, is_ordinary = matches.has(Trait.PROPER), matches.has(Trait.ORDINARY)
    is_lone_proper = is_proper & (matches.lengths == 1)
    is_cased = matches.is_cased | (~has_case & ~is_ordinary)
    is_slight_or_surname = matches.has(Trait.SLIGHT | Trait.SURNAME)

    # "Michael" in "Michael Unknown" is part of some other name.
    function_words = ontology.language.function_words
    is_content = np.array([word not in function_words for word in tokens.words], np.bool_)[tokens.stream]
    in_run = np.zeros(len(is_capital) + 1, np.bool_)
    is_name_word = (tokens.cases == Case.CAPITALISED) & is_content
    in_run[1:-1] = is_name_word[1:] & is_name_word[:-1] & (tokens.gaps[1:] == Gap.NONE)
    opens_sentence = np.append(tokens.gaps >= Gap.SENTENCE, False)
    is_embedded = (
        is_lone_proper & is_ordinary & ((in_run[starts] & ~opens_sentence[starts - 1]) | in_run[starts + 1])
    )
    is_embedded |= is_lone_proper & in_run[starts + 1] & ~matches.has(Trait.ACRONYM)

    is_spelt = matches.is_exact | ~is_proper
    is_possible = (is_spelt | (is_lone_proper & is_ordinary)) & (is_cased | ~is_slight_or_surname)
    is_possible &= ~(matches.has(Trait.SURNAME) & (is_embedded | ~is_spelt))
    is_plain = is_spelt & is_cased & ~is_slight_or_surname & ~is_embedded

    # Any word has a capital at the start of a sentence, unless it is the whole of a title.
    gaps = np.append(tokens.gaps, np.uint8(Gap.FIELD))
    is_whole_field = (gaps[starts] == Gap.FIELD) & (gaps[starts + matches.lengths] == Gap.FIELD)
    is_plain |= is_whole_field & is_spelt & is_cased & ~matches.has(Trait.SURNAME)
    is_doubtful = is_lone_proper & is_ordinary & opens_sentence[starts] & ~is_whole_field
    word_keys = pack(token_rows, tokens.stream)
    doubts = is_doubtful.nonzero()[0]
    is_doubted_word = np.bincount(tokens.stream[starts[doubts]], minlength=len(tokens.words)) > 0
    in_lower_case = distinct(word_keys[is_doubted_word[tokens.stream] & (tokens.cases == Case.LOWER)])
    is_plain[doubts[contains(in_lower_case, word_keys[starts[doubts]])]] = False
    return is_possible, is_plain, is_plain & ~is_doubtful


def _longest(matches: Matches, token_count: int) -> Mask:
    """Matches whose span no longer one overlaps, nor an earlier one of the same length."""
    wins = np.zeros(len(matches.starts), np.bool_)
    is_taken = np.zeros(token_count, np.bool_)
    for length in np.bincount(matches.lengths).nonzero()[0][::-1].tolist():
        of_length = (matches.lengths == length).nonzero()[0]
        starts = distinct(matches.starts[of_length])
        starts = starts[~is_taken[starts[:, None] + np.arange(length)].any(axis=1)]
        starts = starts[np.diff(starts, prepend=-length) >= length]
        is_taken[spread(starts, starts + length)[1]] = True
        is_winner = np.zeros(token_count, np.bool_)
        is_winner[starts] = True
        wins[of_length] = is_winner[matches.starts[of_length]]
    return wins


def _antecedents(matches: Matches, anchors: Matches, token_rows: Ints) -> Ints:
    """For a surname, the start of its bearer's last full name before it in the row. Otherwise -1."""
    antecedents = np.full(len(matches.starts), -1)
    surnames = (matches.has(Trait.SURNAME) & matches.is_exact & matches.is_cased).nonzero()[0]
    full = anchors.take(anchors.has(Trait.HAS_SURNAME))
    if len(full.starts):
        known = np.sort(pack(full.concepts, full.starts))
        starts = matches.starts[surnames]
        concepts, earlier = unpack(known[known.searchsorted(pack(matches.concepts[surnames], starts)) - 1])
        fits = (concepts == matches.concepts[surnames]) & (earlier < starts)
        fits &= token_rows[earlier] == token_rows[starts]
        antecedents[surnames[fits]] = earlier[fits]
    return antecedents


def _shares_a_parent(
    candidates: Matches, rows: Ints, anchors: Matches, anchor_rows: Ints, graph: ConceptGraph
) -> Mask:
    """Whether the row clearly names the candidate's parent, its child or its sibling."""

    def families(chosen: Matches, chosen_rows: Ints) -> tuple[Ints, Ints]:
        owners, places = members(graph.parent_offsets, chosen.concepts)
        keys = np.append(pack(chosen_rows[owners], graph.parents[places]), pack(chosen_rows, chosen.concepts))
        return np.append(owners, np.arange(len(chosen_rows))), keys

    is_sole = np.bincount(anchors.starts)[anchors.starts] == 1
    known = distinct(families(anchors.take(is_sole), anchor_rows[is_sole])[1])
    contested = (np.bincount(candidates.starts)[candidates.starts] > 1).nonzero()[0]
    owners, keys = families(candidates.take(contested), rows[contested])
    shares = np.zeros(len(rows), np.bool_)
    shares[contested[owners[contains(known, keys)]]] = True
    return shares
