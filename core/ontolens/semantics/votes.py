"""How strongly the concepts that a document names point at their neighbours in the graph."""

from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats, Ints, distinct, find, pack, related, run_starts, sum_by, unpack
from ontolens.ontology.graph import FIRST_RELATION_STEP, ConceptGraph

MAX_VOTER_DEGREE = 200  # a concept with more neighbours says little about any of them


class Votes(NamedTuple):
    keys: Ints
    """Sorted, packed (row, concept) pairs."""
    weights: Floats

    def of(self, keys: Ints) -> Floats:
        places, is_there = find(self.keys, keys)
        return np.where(is_there, self.weights[places], 0.0) if len(self.keys) else np.zeros(len(keys))

    def spread_over(self, keys: Ints) -> Floats:
        """`of`, for sorted keys that include all of its own."""
        weights = np.zeros(len(keys))
        weights[keys.searchsorted(self.keys)] = self.weights
        return weights


def cast_votes(voters: Votes, graph: ConceptGraph) -> Votes:
    """Each voter gives its weight once to each of its neighbours, in its own row."""
    rows, concepts = unpack(voters.keys)
    counts = graph.degrees[concepts] <= MAX_VOTER_DEGREE
    rows, concepts, weights = rows[counts], concepts[counts], voters.weights[counts]

    def neighbours_of(voting: Ints) -> tuple[Ints, Ints]:
        edges = graph.follow(*graph.edge_ranges(voting, FIRST_RELATION_STEP, graph.instance_steps))
        return unpack(distinct(pack(*edges)))

    casters, neighbours = related(concepts, neighbours_of)
    bits = len(graph).bit_length()  # keys this narrow sort faster than packed ones
    keys, sums = sum_by((rows << bits)[casters] | neighbours, weights[casters])
    return Votes(pack(keys >> bits, keys & (1 << bits) - 1), sums)


def strongest(keys: Ints, weights: Floats) -> Votes:
    """The greatest weight of each key."""
    order = keys.argsort(kind="stable")
    firsts = run_starts(keys[order])
    return Votes(keys[order[firsts]], np.maximum.reduceat(weights[order], firsts))
