"""Every place in a batch of documents where a name may stand, and how far its spelling vouches for it."""

from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints, Mask, contains, distinct, find_all, pack, spread, unpack
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.lexicon import Matches
from ontolens.ontology.model import Kind
from ontolens.ontology.name_traits import Trait, has_capital, is_content
from ontolens.ontology.surnames import Surnames
from ontolens.store.word_index import FIELDS
from ontolens.text.batch import TokenBatch
from ontolens.text.tokens import Case, Gap

MOST_BEARERS = 20  # of a surname, for it to say something about each of them


class Sightings(NamedTuple):
    matches: Matches
    rows: Ints
    is_plain: Mask
    """It stands without support. The others need a connected concept in the same document."""
    is_clear: Mask
    """It is sure enough to give support."""
    is_crowded: Mask
    """A surname with more than MOST_BEARERS."""
    is_everyday: Mask
    """An ordinary noun, which turns up by chance. One that the ontology describes, such as a drug, is not."""

    @property
    def keys(self) -> Ints:
        return pack(self.rows, self.matches.concepts)

    @property
    def is_distinct(self) -> Mask:
        """Unlike "Heat" or "The Thing", it would hardly be written by chance."""
        return ~self.matches.has(Trait.ORDINARY) | self.matches.has(Trait.MANY_WORDS)

    def take(self, chosen: Ints | Mask) -> "Sightings":
        return Sightings._make([self.matches.take(chosen), *(column[chosen] for column in self[1:])])


def sight(tokens: TokenBatch, ontology: CompiledOntology) -> Sightings:
    """`tokens.starts` gives the start of each field of each row. Surnames await `with_bearers`."""
    row_sizes = np.diff(tokens.starts[::FIELDS])
    token_rows = np.arange(len(row_sizes)).repeat(row_sizes)
    matches = ontology.lexicon.match(tokens, surnames=has_capital(tokens))
    starts, rows = matches.starts, token_rows[matches.starts]
    is_proper, is_ordinary = matches.has(Trait.PROPER), matches.has(Trait.ORDINARY)
    is_surname, is_slight = matches.has(Trait.SURNAME), matches.has(Trait.SLIGHT)
    is_lone_proper = is_proper & (matches.lengths == 1)
    is_spelt = matches.is_exact | ~is_proper
    has_case = np.bincount(token_rows[has_capital(tokens)], minlength=len(row_sizes)) > 0
    is_cased = matches.is_cased | (~has_case[rows] & ~is_ordinary)

    # "Michael" in "Michael Unknown" is part of some other name.
    gaps = np.append(tokens.gaps, np.uint8(Gap.FIELD))
    content = is_content(tokens, ontology.language)
    is_name_word = (tokens.cases == Case.CAPITALISED) & content
    runs_on = np.zeros(len(gaps), np.bool_)
    runs_on[1:-1] = is_name_word[1:] & is_name_word[:-1] & (tokens.gaps[1:] == Gap.NONE)
    follows_a_name = runs_on[starts] & (gaps[starts - 1] < Gap.SENTENCE)
    is_embedded = is_lone_proper & (runs_on[starts + 1] | (follows_a_name & (is_ordinary | is_surname)))

    is_whole_field = (gaps[starts] == Gap.FIELD) & (gaps[starts + matches.lengths] == Gap.FIELD)
    is_plain = is_spelt & is_cased & ~is_surname & (is_whole_field | ~(is_slight | is_embedded))
    # Any word has a capital at the start of a sentence, and in a heading.
    is_doubtful = is_lone_proper & (gaps[starts] >= Gap.SENTENCE)
    is_doubtful |= is_proper & ~matches.has(Trait.MANY_WORDS) & in_heading(tokens, content)[starts]
    is_doubtful &= is_ordinary & ~is_whole_field
    doubts = is_doubtful.nonzero()[0]
    is_plain[doubts[_also_in_lower_case(starts[doubts], tokens, token_rows)]] = False

    is_possible = np.where(
        is_surname, is_spelt & ~runs_on[starts + 1], is_spelt | (is_lone_proper & is_ordinary)
    )
    is_possible &= ~is_slight | (is_cased & ~is_doubtful)
    graph, concepts = ontology.graph, matches.concepts
    is_everyday = (
        is_ordinary
        & ~is_proper
        & ~(graph.is_described[concepts] & (graph.kinds[concepts] == Kind.INDIVIDUAL))
    )
    is_crowded = np.zeros_like(is_plain)
    return Sightings(matches, rows, is_plain, is_plain & ~is_doubtful, is_crowded, is_everyday).take(
        is_possible
    )


def with_bearers(seen: Sightings, likely: Ints, tokens: TokenBatch, surnames: Surnames) -> Sightings:
    """Each surname as a sighting of each of its bearers.

    A crowded one may have thousands, so it gets only those among `likely`: distinct (row, concept) keys.
    """
    is_surname = seen.matches.has(Trait.SURNAME)
    others, places = (~is_surname).nonzero()[0], is_surname.nonzero()[0]
    numbers = surnames.numbers(tokens.keys)[tokens.stream[seen.matches.starts[places]]]
    is_crowded = surnames.bearer_counts[numbers] > MOST_BEARERS
    few, all_bearers = surnames.bearers(numbers[~is_crowded])

    rows, concepts = unpack(likely)
    owners, borne = surnames.borne_by(concepts)
    offered = pack(rows[owners], borne)
    order = offered.argsort(kind="stable")
    many, offers = find_all(offered[order], pack(seen.rows[places], numbers)[is_crowded])

    chosen = seen.take(np.concatenate([others, places[~is_crowded][few], places[is_crowded][many]]))
    chosen.matches.concepts[len(others) :] = np.append(all_bearers, concepts[owners[order[offers]]])
    chosen.is_crowded[len(others) + len(few) :] = True
    return chosen


def longest(matches: Matches, token_count: int) -> Mask:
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


def in_heading(tokens: TokenBatch, content: Mask) -> Mask:
    """Tokens of a line or sentence in title case, unless commas make it a list of names."""
    lines = np.cumsum((tokens.gaps >= Gap.SENTENCE) | (tokens.gaps == Gap.LINE))
    words = np.bincount(lines, content)
    lower = np.bincount(lines, content & (tokens.cases == Case.LOWER))
    commas = np.bincount(lines, tokens.gaps == Gap.PUNCTUATION)
    is_heading: Mask = ((words >= 3 + 2 * commas) & (lower * 5 < words))[lines]
    return is_heading


def _also_in_lower_case(places: Ints, tokens: TokenBatch, token_rows: Ints) -> Mask:
    is_asked = np.bincount(tokens.stream[places], minlength=len(tokens.words)) > 0
    lower = (is_asked[tokens.stream] & (tokens.cases == Case.LOWER)).nonzero()[0]
    in_lower_case = distinct(pack(token_rows[lower], tokens.stream[lower]))
    return contains(in_lower_case, pack(token_rows[places], tokens.stream[places]))
