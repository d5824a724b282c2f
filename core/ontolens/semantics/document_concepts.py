"""SCRD step 3: finds the concepts that a batch of documents mention, and what each is about.

Nothing here depends on which other documents are in the batch.
"""

import numpy as np

from ontolens.arrays.ops import Ints, Mask, best_by, contains, distinct, members, pack, unpack
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.ontology.name_traits import Trait
from ontolens.semantics.sightings import Sightings, longest, sight, with_bearers
from ontolens.semantics.subjects import find_subjects
from ontolens.semantics.votes import Votes, cast_votes, strongest
from ontolens.store.annotations import Mentions, Subjects
from ontolens.store.word_index import FIELDS
from ontolens.text.batch import TokenBatch
from ontolens.text.tokens import Case, Gap

ENOUGH_SUPPORT = 0.5  # any one connected proper name gives this much


def annotate(tokens: TokenBatch, ontology: CompiledOntology) -> tuple[Mentions, Subjects]:
    """`tokens.starts` gives the start of each field of each row."""
    graph, row_starts, size = ontology.graph, tokens.starts[::FIELDS], len(tokens.stream)
    seen = sight(tokens, ontology)
    anchors = seen.take(seen.is_clear)
    anchors = anchors.take(longest(anchors.matches, size))
    votes = _votes(anchors, graph)
    likely = distinct(np.append(anchors.keys, votes.keys[votes.weights >= ENOUGH_SUPPORT]))
    seen = with_bearers(seen, likely, tokens, ontology.lexicon.surnames)
    support = votes.of(seen.keys)
    antecedents = _antecedents(seen, anchors)

    kept = (seen.is_plain | (support >= ENOUGH_SUPPORT) | (antecedents >= 0)).nonzero()[0]
    kept = kept[longest(seen.matches.take(kept), size)]
    kept = kept[pack(seen.matches.starts[kept], seen.matches.concepts[kept]).argsort(kind="stable")]
    candidates = seen.take(kept)
    matches = candidates.matches
    is_proper = candidates.is_plain & matches.has(Trait.PROPER)
    lasts = matches.starts + matches.lengths - 1
    has_inner_capital = (tokens.gaps[matches.starts] == Gap.NONE) | (
        (matches.lengths > 1) & (tokens.cases[lasts] == Case.CAPITALISED)
    )
    fit = (
        np.where(antecedents[kept] >= 0, 1e3 + antecedents[kept] - row_starts[candidates.rows], 0)
        + support[kept]
        + 2.0 * (is_proper & has_inner_capital)
        + 0.4 * _has_family(candidates, anchors, graph)
        + 0.2 * candidates.is_plain
        + 0.2 * is_proper
        + 0.1 * matches.is_exact
        + 1e-4 * graph.varieties[matches.concepts]
    )
    winners = kept[best_by(matches.starts, fit)]
    named = np.append(winners, _twins(seen, winners, kept, graph))
    chosen = seen.take(named[seen.matches.starts[named].argsort(kind="stable")])
    positions = chosen.matches.starts - row_starts[chosen.rows]
    mentions = Mentions(chosen.rows, positions, chosen.matches.lengths, chosen.matches.concepts)
    return mentions, find_subjects(seen, winners, antecedents >= 0, tokens, graph)


def _votes(anchors: Sightings, graph: ConceptGraph) -> Votes:
    degrees = np.maximum(graph.degrees[anchors.matches.concepts], 1)
    # An everyday word's one vote is shared out among its neighbours.
    weights = np.where(anchors.is_everyday, 1 / degrees, 1 / (1 + 0.15 * np.log(degrees)))
    return cast_votes(strongest(anchors.keys, weights), graph)


def _antecedents(seen: Sightings, anchors: Sightings) -> Ints:
    """For a surname, the start of its bearer's last full name before it in the row. Otherwise -1."""
    matches = seen.matches
    antecedents = np.full(len(seen.rows), -1)
    full = anchors.take(anchors.matches.has(Trait.HAS_SURNAME))
    if len(full.rows):
        surnames = matches.has(Trait.SURNAME).nonzero()[0]
        known = pack(full.matches.concepts, full.matches.starts)
        order = known.argsort()
        starts, concepts = matches.starts[surnames], matches.concepts[surnames]
        before = order[known[order].searchsorted(pack(concepts, starts)) - 1]
        bearers, earlier = unpack(known[before])
        fits = (bearers == concepts) & (earlier < starts) & (full.rows[before] == seen.rows[surnames])
        antecedents[surnames[fits]] = earlier[fits]
    return antecedents


def _twins(seen: Sightings, winners: Ints, candidates: Ints, graph: ConceptGraph) -> Ints:
    """What only repeats a proper name stands where the name does: a tag "tom hanks", or a part's number."""
    matches = seen.matches.take(candidates)
    kinds = graph.kinds[matches.concepts]
    is_twin = ((kinds == Kind.INDIVIDUAL) & ~matches.has(Trait.PROPER)) | (kinds == Kind.VALUE)
    is_twin &= matches.is_exact & seen.is_distinct[candidates]
    proper_starts = seen.matches.starts[winners[seen.matches.has(Trait.PROPER)[winners]]]
    twins: Ints = candidates[is_twin & contains(proper_starts, matches.starts)]
    return twins


def _has_family(candidates: Sightings, anchors: Sightings, graph: ConceptGraph) -> Mask:
    """For a contested name, whether its row clearly names the candidate's parent, child or sibling."""

    def families(seen: Sightings) -> tuple[Ints, Ints]:
        owners, places = members(graph.parent_offsets, seen.matches.concepts)
        keys = np.append(pack(seen.rows[owners], graph.parents[places]), seen.keys)
        return np.append(owners, np.arange(len(seen.rows))), keys

    def rivals(seen: Sightings) -> Ints:
        return np.bincount(seen.matches.starts)[seen.matches.starts] - 1

    known = distinct(families(anchors.take(rivals(anchors) == 0))[1])
    contested = rivals(candidates).nonzero()[0]
    owners, keys = families(candidates.take(contested))
    has_family = np.zeros(len(candidates.rows), np.bool_)
    has_family[contested[owners[contains(known, keys)]]] = True
    return has_family
