"""What a document is about, judged from its title, its mentions, and the rare neighbours that it names.

Scores are log odds against the document being about nothing in the ontology.
"""

import numpy as np

from ontolens.arrays.ops import Ints, Mask, distinct, softmax_by, spread, sum_by, unpack
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.ontology.name_traits import Trait
from ontolens.semantics.sightings import MOST_BEARERS, Sightings
from ontolens.semantics.votes import Votes, cast_votes, strongest
from ontolens.store.annotations import Subjects
from ontolens.store.terms import Field
from ontolens.store.word_index import FIELDS
from ontolens.text.batch import TokenBatch
from ontolens.text.tokens import Case, Gap

PRIOR = -4.0
WHOLE_TITLE = 14.0
NOT_THE_TITLE = -40.0  # where the text speaks of its title, that is what it is about
NAMESAKE = 0.15  # the weight of a title whose document names other things, and none of its neighbours
MENTIONED = 3.0
EARLY = 1.2
NEIGHBOUR = 5.2
ONLY_POINTED_AT = -5.0  # for a concept such as a person, which others describe themselves by
MIN_WEIGHT = 0.08
_EARLY_TOKENS = 25


def find_subjects(
    seen: Sightings, chosen: Ints, has_antecedent: Mask, tokens: TokenBatch, graph: ConceptGraph
) -> Subjects:
    """`chosen` are the sightings that became mentions. The weights of a row's subjects sum to less than 1."""
    matches = seen.matches
    is_chosen = np.zeros(len(seen.rows), np.bool_)
    is_chosen[chosen] = True
    # A sighting that lost still counts for something, unless a longer or a surer name took its place.
    taken = np.zeros(len(tokens.stream), np.int64)
    sure = chosen[~seen.is_everyday[chosen] | (matches.lengths[chosen] > 1)]
    owners, places = spread(matches.starts[sure], matches.starts[sure] + matches.lengths[sure])
    taken[places] = matches.lengths[sure][owners]
    is_free = np.maximum(taken[matches.starts], taken[matches.starts + matches.lengths - 1]) < matches.lengths
    is_free &= matches.is_cased | ~matches.has(Trait.ACRONYM)
    counts = is_chosen | (is_free & ~seen.is_everyday & matches.is_exact & ~seen.is_crowded)
    seen, is_sure = seen.take(counts), (is_chosen & (seen.is_clear | has_antecedent))[counts]

    titles = _title_fields(tokens)
    own, in_title = _own_scores(seen, is_sure, titles, tokens)
    votes = cast_votes(_voters(seen, is_sure, tokens, graph), graph)
    keys = distinct(np.append(own.keys, votes.keys))
    rows, concepts = unpack(keys)
    own_scores, vote_scores, title_scores = (it.spread_over(keys) for it in (own, votes, in_title))
    is_described = graph.is_described[concepts]
    scores = (
        PRIOR
        + own_scores
        + np.where(is_described, vote_scores, 0.3 * vote_scores + ONLY_POINTED_AT * (title_scores < 0.5))
        - 1.5 * ((own_scores > 0) & (vote_scores > 0))  # the two are not independent
        + WHOLE_TITLE * title_scores
        + NOT_THE_TITLE * (_is_title_a_name(titles, tokens)[rows] & (title_scores < 1))
        - np.log1p(graph.degrees[concepts])
        - 0.4 * np.log(np.maximum(np.diff(tokens.starts[::FIELDS])[rows], 20) / 150)
    )
    scores[graph.kinds[concepts] == Kind.VALUE] = -np.inf
    weights = softmax_by(rows, scores)
    other_names = np.bincount(
        unpack(distinct(seen.keys[is_sure & _is_proper_name(seen)]))[0], minlength=len(titles)
    )
    is_unconnected = is_described & (vote_scores < NEIGHBOUR / 2) & (graph.degrees[concepts] > 2)
    weights[(title_scores == 1) & is_unconnected & (other_names[rows] > 3)] *= NAMESAKE
    kept = weights >= MIN_WEIGHT
    return Subjects(rows[kept], concepts[kept], weights[kept])


def _own_scores(seen: Sightings, is_sure: Mask, titles: Ints, tokens: TokenBatch) -> tuple[Votes, Votes]:
    """What a concept's own mentions are worth, and the square of the share of the title that it is."""
    matches = seen.matches
    title_starts, title_ends = tokens.starts[titles[seen.rows]], tokens.starts[titles[seen.rows] + 1]
    is_in_title = (title_starts <= matches.starts) & (matches.starts < title_ends) & is_sure
    shares = matches.lengths[is_in_title] / (title_ends - title_starts)[is_in_title]

    is_name = ~seen.is_everyday & (is_sure | ~matches.has(Trait.SURNAME))
    is_early = is_sure & (matches.starts - title_starts < _EARLY_TOKENS)
    is_distinct = is_sure & seen.is_distinct
    kinds = np.column_stack([is_distinct, is_sure & ~is_distinct, ~is_sure, is_early]).astype(np.int32)
    keys, times = sum_by(seen.keys[is_name], kinds[is_name])
    scores = MENTIONED + np.log2(1 + times) @ np.array([2.0, 1.4, 0.5, EARLY])
    in_title = strongest(seen.keys[is_in_title], shares**2)
    named = np.append(keys, in_title.keys), np.append(scores, np.full(len(in_title.keys), MENTIONED))
    return strongest(*named), in_title


def _voters(seen: Sightings, is_sure: Mask, tokens: TokenBatch, graph: ConceptGraph) -> Votes:
    matches = seen.matches
    degrees = np.maximum(graph.degrees[matches.concepts], 1)
    is_surname, is_distinct = matches.has(Trait.SURNAME), seen.is_distinct
    bearers = np.bincount(matches.starts)[matches.starts]
    could_be_a_word = matches.has(Trait.ORDINARY) & (tokens.gaps[matches.starts] >= Gap.SENTENCE)
    weights = np.select(
        [
            seen.is_everyday,
            is_sure,
            is_surname & (bearers <= MOST_BEARERS) & ~could_be_a_word,
            is_distinct & ~is_surname,
        ],
        [
            2 / np.sqrt(degrees),
            np.maximum(NEIGHBOUR - np.where(is_distinct | is_surname, 0.5, 1.1) * np.log(degrees), 0),
            0.9 * NEIGHBOUR / np.sqrt(bearers),
            0.75 * NEIGHBOUR,
        ],
    )
    votes = weights > 0
    voters = strongest(seen.keys[votes], weights[votes])
    times = Votes(
        *sum_by(
            seen.keys[is_sure & ~seen.is_everyday], np.ones(np.count_nonzero(is_sure & ~seen.is_everyday))
        )
    )
    weights = voters.weights + 0.8 * np.log2(np.maximum(times.of(voters.keys), 1))
    # Someone who is next to a good part of all the candidates tells few of them apart.
    candidates_each = graph.described_count / np.maximum(graph.degrees[unpack(voters.keys)[1]], 1)
    return Votes(voters.keys, weights * np.clip(np.log1p(candidates_each) / np.log(100), 0.45, 1))


def _is_proper_name(seen: Sightings) -> Mask:
    return seen.matches.has(Trait.PROPER) & seen.is_distinct


def _title_fields(tokens: TokenBatch) -> Ints:
    """For each row, its title's field or, if that is empty, its file name's."""
    titles = np.arange(Field.TITLE, len(tokens.starts) - 1, FIELDS)
    fields: Ints = titles - (tokens.starts[titles] == tokens.starts[titles + 1])
    return fields


def _is_title_a_name(titles: Ints, tokens: TokenBatch) -> Mask:
    """Whether each row's text uses its title early on, in a sentence that runs on."""
    starts, lengths = tokens.starts[titles], np.diff(tokens.starts)[titles]
    bodies = np.arange(len(titles)) * FIELDS + Field.BODY
    firsts = tokens.starts[bodies]
    ends = np.minimum(firsts + _EARLY_TOKENS, tokens.starts[bodies + 1] - lengths)
    rows, places = spread(firsts, np.where(lengths > 0, np.maximum(ends, firsts), firsts))
    tries, offsets = spread(np.zeros(len(rows), np.int64), lengths[rows])
    differs = tokens.stream[places[tries] + offsets] != tokens.stream[starts[rows][tries] + offsets]
    nexts = places + lengths[rows]
    runs_on = (tokens.cases[nexts] == Case.LOWER) | (tokens.gaps[nexts] == Gap.PUNCTUATION)
    return (
        np.bincount(rows[runs_on & (np.bincount(tries, differs, len(rows)) == 0)], minlength=len(titles)) > 0
    )
