"""Trees of query concepts and variables: the shape of an interpretation."""

from collections.abc import Collection
from typing import Any, NamedTuple

from ontolens.ontology.graph import ConceptGraph

VARIABLE = -1


class Link(NamedTuple):
    parent: int
    step: int
    """From the parent to the child."""


class Tree(NamedTuple):
    nodes: tuple[int, ...]
    """Concepts, or VARIABLE. The root is first, and every parent is before its children."""
    links: tuple[Link, ...]
    """Link i joins node i + 1 to its parent."""

    @property
    def concepts(self) -> list[int]:
        return [node for node in self.nodes if node != VARIABLE]

    @property
    def variables(self) -> list[int]:
        """Their places among the nodes."""
        return [place for place, node in enumerate(self.nodes) if node == VARIABLE]

    def around(self, graph: ConceptGraph) -> list[list[tuple[int, int]]]:
        """For each node, the (step, node) pairs that leave it."""
        around: list[list[tuple[int, int]]] = [[] for _ in self.nodes]
        for child, (parent, step) in enumerate(self.links, 1):
            around[parent].append((step, child))
            around[child].append((graph.reverse(step), parent))
        return around

    def rooted_at(
        self, root: int, graph: ConceptGraph, leaves: Collection[int] | None = None
    ) -> tuple["Tree", list[int]]:
        """The tree in a canonical order from another root, and each node's old place.

        Given `leaves`, only the paths from the root to those concepts are kept.
        """
        around = self.around(graph)

        def nest(place: int, parent: int) -> tuple[Any, Any] | None:
            """The subtree's shape, and the same with places."""
            below = [(step, nest(other, place)) for step, other in around[place] if other != parent]
            kept = sorted(((step, it[0]), it[1]) for step, it in below if it)
            if leaves is not None and not kept and self.nodes[place] not in leaves:
                return None
            shape = (self.nodes[place], tuple(branch for branch, _ in kept))
            return shape, (place, [(step, placed) for (step, _), placed in kept])

        places: list[int] = []
        links: list[Link] = []

        def flatten(placed: Any) -> None:
            number = len(places)
            places.append(placed[0])
            for step, child in placed[1]:
                links.append(Link(number, step))
                flatten(child)

        nested = nest(root, -1)
        flatten(nested[1] if nested else (root, []))
        return Tree(tuple(self.nodes[place] for place in places), tuple(links)), places

    def with_variable(self, parent: int, step: int) -> "Tree":
        return Tree((*self.nodes, VARIABLE), (*self.links, Link(parent, step)))
