"""S_q: which trees stand as a query's interpretations, within a budget of work."""

import contextlib
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import distinct
from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, UP, ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.semantics.binding import Shape
from ontolens.semantics.tree import Tree
from ontolens.semantics.tree_search import OutOfWorkError, TreeSearch

SLACK = 2  # the paper's d


class Limits(NamedTuple):
    """Work is counted and never timed, so the same query always has the same interpretations."""

    gap: int
    """The most variables that are tried between two concepts before they count as unconnected."""
    work_for_shortest: int
    work_for_longer: int
    trees: int
    variables: int = 99
    joins_classes: bool = False
    """Whether two classes may be connected through their members, which SCRD doesn't allow."""


class Connections(NamedTuple):
    shapes: list[Shape]
    """Shortest first. Empty if no two concepts connect."""
    is_complete: bool


def connect(graph: ConceptGraph, concepts: Sequence[int], limits: Limits) -> Connections:
    """The trees within SLACK edges of the shortest, over all the concepts or else over the largest parts."""
    found = _connect(
        TreeSearch(graph, concepts, graph.instance_steps, joins_classes=limits.joins_classes), limits
    )
    if (
        graph.has_class_edges
        and found.is_complete
        and limits.variables > 1
        and _covered(found) < len(concepts)
    ):
        by_schema = _connect(TreeSearch(graph, concepts, graph.all_steps), limits)
        if _covered(by_schema) > _covered(found):
            return by_schema
    return found


def shortest_tree(graph: ConceptGraph, concepts: Sequence[int], variables: int, work: int) -> Tree | None:
    """One of the shortest trees along instance edges, over as many of the concepts as connect."""
    search = TreeSearch(graph, concepts, graph.instance_steps)
    found = _largest_parts(search, Limits(variables, work, work_for_longer=0, trees=0, variables=variables))
    return found[0].tree if found else None


def single_readings(graph: ConceptGraph, concept: int) -> list[Shape]:
    """A lone concept's one-edge readings. A class or topic is first of all read as itself."""
    fans = graph.fans(concept, graph.instance_steps)
    if not fans.keys() - {UP}:
        fans = graph.fans(concept, graph.all_steps)
    alone = lone_shape(concept)
    readings = [with_variable(alone, 0, step, graph) for step in fans if step >= FIRST_RELATION_STEP]
    readings = [
        it for it in readings if len(it.domains[-1])
    ]  # an edge from the concept to itself binds nothing
    if graph.is_class(concept) and DOWN in fans:
        return [with_variable(alone, 0, DOWN, graph), *readings]
    is_general = graph.kinds.item(concept) in (Kind.CLASS, Kind.TOPIC)
    return [alone, *readings] if is_general or not readings else readings


def lone_shape(concept: int) -> Shape:
    return Shape(Tree((concept,), ()), (np.array([concept]),))


def with_variable(shape: Shape, node: int, step: int, graph: ConceptGraph) -> Shape:
    """The shape with one more edge, which ends in a variable. That variable's domain may be empty."""
    domain = shape.domains[node]
    reach = (
        graph.neighbours(domain.item(), step) if len(domain) == 1 else distinct(graph.along(domain, step)[1])
    )
    for concept in shape.tree.concepts:
        reach = reach[reach != concept]
    return Shape(shape.tree.with_variable(node, step), (*shape.domains, reach))


def _covered(found: Connections) -> int:
    return len(found.shapes[0].tree.concepts) if found.shapes else 0


def _connect(search: TreeSearch, limits: Limits) -> Connections:
    shapes = sorted(_largest_parts(search, limits), key=lambda shape: len(shape.tree.links))
    is_capped = len(shapes) > limits.trees or (
        bool(shapes) and len(shapes[0].tree.variables) + SLACK > limits.variables
    )
    return Connections(shapes[: limits.trees], search.is_complete and not is_capped)


def _largest_parts(search: TreeSearch, limits: Limits) -> list[Shape]:
    search.work = limits.work_for_shortest
    components = _components(search, min(limits.gap, limits.variables))
    shapes: list[Shape] = []
    for size in range(max(map(len, components)), 1, -1):
        parts = [part for component in components for part in combinations(sorted(component), size)]
        taken: set[int] = set()
        for part in parts:
            if taken.isdisjoint(part):
                # Work that one part wasted must not leave the next with none.
                search.work = max(search.work, limits.work_for_shortest // 4 // len(parts))
                if found := _trees(search, sum(1 << bit for bit in part), limits):
                    shapes += found
                    taken.update(part)
        if shapes:
            break
    return shapes


def _components(search: TreeSearch, gap: int) -> list[set[int]]:
    """Groups that paths connect. Paths are cheap to find, and rule out most hopeless searches."""
    groups = {bit: {bit} for bit in range(len(search.concepts))}
    with contextlib.suppress(OutOfWorkError):
        for variables in range(min(gap, search.spare_concepts) + 1):
            for first, second in combinations(groups, 2):
                if second not in groups[first] and any(search.shapes(1 << first | 1 << second, variables)):
                    merged = groups[first] | groups[second]
                    groups.update(dict.fromkeys(merged, merged))
    return [group for bit, group in groups.items() if bit == min(group)]


def _trees(search: TreeSearch, members: int, limits: Limits) -> list[Shape]:
    found: list[Shape] = []
    variables, most = 0, limits.gap * (members.bit_count() - 1)
    with contextlib.suppress(OutOfWorkError):
        while variables <= min(most, search.spare_concepts, limits.variables):
            had_none = not found
            for shape in search.shapes(members, variables):
                found.append(shape)
                if len(found) > limits.trees:
                    return found
            if had_none and found:
                most, search.work = variables + SLACK, limits.work_for_longer
            variables += 1
    return found
