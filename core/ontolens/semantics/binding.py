"""Gives a tree's variables distinct concepts, such that every edge is in the ontology."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints, contains, distinct, intersect
from ontolens.ontology.graph import ConceptGraph
from ontolens.semantics.tree import VARIABLE, Tree

MAX_TRIES = 400  # values tried in the search for one binding
MAX_CHECKED_ANSWERS = 64


class Shape(NamedTuple):
    """A tree, with the sorted concepts that might stand at each node as far as its subtree goes."""

    tree: Tree
    domains: tuple[Ints, ...]


def has_binding(shape: Shape, graph: ConceptGraph) -> bool:
    """For a shape whose every domain is non-empty."""
    return not _overlaps(shape) or find_binding(shape, graph) is not None


def find_binding(shape: Shape, graph: ConceptGraph, fixed: tuple[int, int] | None = None) -> list[int] | None:
    """A concept for each node. `fixed` is a node's place and the concept that it must have."""
    start, first = fixed or (0, shape.tree.nodes[0])
    tree, places = shape.tree.rooted_at(start, graph) if start else (shape.tree, range(len(shape.domains)))
    values = [first]
    tries = 0

    def extend() -> bool:
        nonlocal tries
        node = len(values)
        if node == len(tree.nodes):
            return True
        parent, step = tree.links[node - 1]
        for value in graph.among_neighbours(values[parent], step, shape.domains[places[node]])[
            :MAX_TRIES
        ].tolist():
            if value not in values and (tries := tries + 1) <= MAX_TRIES:
                values.append(value)
                if extend():
                    return True
                values.pop()
        return False

    return [value for _, value in sorted(zip(places, values, strict=True))] if extend() else None


def settle(shape: Shape, graph: ConceptGraph, answers: Sequence[int]) -> Shape:
    """Narrow each domain to what fits the whole tree, and those of `answers` to what has a binding."""
    tree, domains = shape.tree, list(shape.domains)
    for node, (parent, step) in enumerate(tree.links, 1):
        if tree.nodes[node] == VARIABLE == tree.nodes[parent]:
            owners, neighbours = graph.along(domains[node], graph.reverse(step))
            domains[node] = domains[node][distinct(owners[contains(domains[parent], neighbours)])]
    shape = Shape(tree, tuple(domains))
    overlaps = _overlaps(shape)
    for answer in answers if overlaps else ():
        # Only a concept that two variables compete for can lack a binding.
        is_own = all(answer in pair for pair in overlaps)
        doubted = distinct(np.concatenate(list(overlaps.values()))) if is_own else domains[answer]
        unbound = [
            it
            for it in doubted[:MAX_CHECKED_ANSWERS].tolist()
            if not find_binding(shape, graph, (answer, it))
        ]
        domains[answer] = domains[answer][~contains(np.array(unbound, np.int64), domains[answer])]
    return Shape(tree, tuple(domains))


def _overlaps(shape: Shape) -> dict[tuple[int, int], Ints]:
    shared = {
        (a, b): intersect(shape.domains[a], shape.domains[b])
        for a, b in combinations(shape.tree.variables, 2)
    }
    return {pair: concepts for pair, concepts in shared.items() if len(concepts)}
