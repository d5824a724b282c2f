"""How strongly the concepts that a document names point at their neighbours in the graph."""

from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats, Ints, distinct, find, members, pack, run_starts, sum_by, unpack
from ontolens.ontology.graph import FIRST_RELATION_STEP, ConceptGraph

MAX_VOTER_DEGREE = 200  # a concept with more neighbours says little about any of them


class Votes(NamedTuple):
    keys: Ints
    """Sorted, packed (row, concept) pairs."""
    weights: Floats

    def of(self, keys: Ints) -> Floats:
        places, is_there = find(self.keys, keys)
        return np.where(is_there, self.weights[places], 0.0) if len(self.keys) else np.zeros(len(keys))


def cast_votes(voters: Votes, graph: ConceptGraph) -> Votes:
    """Each voter gives its weight once to each of its neighbours, in its own row."""
    rows, concepts = unpack(voters.keys)
    counts = graph.degrees[concepts] <= MAX_VOTER_DEGREE
    rows, concepts, weights = rows[counts], concepts[counts], voters.weights[counts]
    voting = distinct(concepts)
    edges = graph.follow(*graph.edge_ranges(voting, FIRST_RELATION_STEP, graph.instance_steps))
    owners, neighbours = unpack(distinct(pack(*edges)))
    casters, places = members(owners.searchsorted(np.arange(len(voting) + 1)), voting.searchsorted(concepts))
    return Votes(*sum_by(pack(rows[casters], neighbours[places]), weights[casters]))


def strongest(keys: Ints, weights: Floats) -> Votes:
    """The greatest weight of each key."""
    order = keys.argsort(kind="stable")
    firsts = run_starts(keys[order])
    return Votes(keys[order[firsts]], np.maximum.reduceat(weights[order], firsts))
