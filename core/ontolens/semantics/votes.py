"""How strongly the concepts that a document clearly names point at their neighbours in the graph."""

from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats, Ints, distinct, find, members, pack, run_starts, sum_by, unpack
from ontolens.ontology.graph import FIRST_RELATION_STEP, ConceptGraph
from ontolens.ontology.lexicon import Matches, Trait

MAX_VOTER_DEGREE = 200  # a concept with more neighbours says little about any of them
ENOUGH_SUPPORT = 0.5  # any one connected proper name gives this much


class Votes(NamedTuple):
    keys: Ints
    """Sorted, packed (row, concept) pairs."""
    weights: Floats

    def of(self, keys: Ints) -> Floats:
        places, is_there = find(self.keys, keys)
        return np.where(is_there, self.weights[places], 0.0) if len(self.keys) else np.zeros(len(keys))


def cast_votes(anchors: Matches, rows: Ints, graph: ConceptGraph) -> Votes:
    keys = pack(rows, anchors.concepts)
    is_everyday = anchors.has(Trait.ORDINARY) & ~anchors.has(Trait.PROPER)
    degrees = graph.degrees[anchors.concepts]
    order = np.lexsort((is_everyday, keys))
    voters = order[run_starts(keys[order])]
    voters = voters[(degrees[voters] > 0) & (degrees[voters] <= MAX_VOTER_DEGREE)]
    degrees = degrees[voters]
    # An everyday word turns up by chance, so its one vote is shared out among its neighbours.
    weights = np.where(is_everyday[voters], 1 / degrees, 1 / (1 + 0.15 * np.log(degrees)))

    concepts = distinct(anchors.concepts[voters])
    owners, neighbours = graph.follow(*graph.edge_ranges(concepts, FIRST_RELATION_STEP, graph.instance_steps))
    owners, neighbours = unpack(distinct(pack(owners, neighbours)))
    offsets = owners.searchsorted(np.arange(len(concepts) + 1))
    casters, places = members(offsets, concepts.searchsorted(anchors.concepts[voters]))
    return Votes(*sum_by(pack(rows[voters][casters], neighbours[places]), weights[casters]))
