"""Interpretations as the rankers hold them: a shape, its answer node and its weight."""

from collections.abc import Sequence
from functools import cached_property

from ontolens.arrays.strings import key_of
from ontolens.ontology.graph import UP, ConceptGraph, is_forward
from ontolens.options import SearchOptions
from ontolens.semantics.binding import Shape, settle
from ontolens.semantics.sentences import sentence
from ontolens.semantics.tree import VARIABLE, Tree


class Reading:
    def __init__(self, shape: Shape, graph: ConceptGraph, asked: int | None = None) -> None:
        """Of several classes in the query, `asked` is the one whose members are wanted."""
        self.asked = asked
        self.found = shape
        """As the search left it, with domains that may still be too wide."""
        self.tree = shape.tree
        self.graph = graph

    @cached_property
    def answers(self) -> list[int]:
        """The nodes that the user is looking for. There are several only if each belongs to a query class."""
        nodes, around = self.tree.nodes, self.tree.around(self.graph)
        variables = self.tree.variables
        open_ended = [it for it in variables if len(around[it]) == 1]
        members = [
            it for it in variables if any(s == UP and nodes[other] != VARIABLE for s, other in around[it])
        ]
        members = [
            it for it in members if any(nodes[other] == self.asked for _, other in around[it])
        ] or members
        if open_ended or members or not variables:
            return open_ended or members
        return [min(variables, key=lambda it: (-len(around[it]), _height(it, -1, around)))]

    @cached_property
    def head(self) -> int:
        """The node that is the subject of the most edges."""
        around = self.tree.around(self.graph)
        return max(range(len(around)), key=lambda node: sum(is_forward(step) for step, _ in around[node]))

    def step_to_answer(self, concept: int) -> int | None:
        """None unless an answer is next to the concept."""
        edges = self.tree.around(self.graph)[self.tree.nodes.index(concept)]
        return next((step for step, other in edges if other in self.answers), None)

    @cached_property
    def shape(self) -> Shape:
        return settle(self.found, self.graph, self.answers)

    @cached_property
    def text(self) -> str:
        return sentence(self.shape, self.answers, self.head, self.graph)

    @cached_property
    def key(self) -> str:
        """The same in every run, and after the ontology has gained concepts."""
        return f"{key_of(_spelt_out(self.tree, self.graph)):016x}"[-10:]


def steered(readings: Sequence[Reading], options: SearchOptions) -> list[Reading]:
    """Less those that the user ruled out. An `only` that names none of them has no effect."""
    kept = [it for it in readings if it.key not in options.ruled_out] if options.ruled_out else list(readings)
    return (options.only and [it for it in kept if it.key == options.only]) or kept


def _height(node: int, parent: int, around: list[list[tuple[int, int]]]) -> int:
    return max((1 + _height(other, node, around) for _, other in around[node] if other != parent), default=0)


def _spelt_out(tree: Tree, graph: ConceptGraph) -> str:
    around = tree.around(graph)

    def spell(node: int, parent: int) -> str:
        branches = sorted(
            f"{graph.step_name(step)} {spell(it, node)}" for step, it in around[node] if it != parent
        )
        return (
            f"{'?' if tree.nodes[node] == VARIABLE else graph.iris[tree.nodes[node]]}({','.join(branches)})"
        )

    return spell(tree.nodes.index(min(tree.concepts)), -1)
