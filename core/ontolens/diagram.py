"""The small graphs that leave the engine: interpretations, evidence and neighbourhoods."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import networkx as nx


class Role(StrEnum):
    CONCEPT = "concept"
    CLASS = "class"
    VARIABLE = "variable"


class Node(NamedTuple):
    key: str
    """Unique in its diagram: a concept's IRI, or "?1", "?2" and so on."""
    label: str
    """A concept's name. For a variable, what fills it: "17 films"."""
    role: Role
    is_answer: bool = False
    examples: tuple[str, ...] = ()
    """Names of the first concepts that fill a variable."""


class Edge(NamedTuple):
    source: str
    target: str
    label: str
    """Reads from source to target."""
    is_taxonomy: bool = False


class Diagram(NamedTuple):
    """Usually a tree. Evidence can have parallel edges and cycles."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]

    def to_networkx(self) -> "nx.MultiDiGraph[str]":
        import networkx as nx  # a fifth of a second that a command-line search doesn't need

        graph: nx.MultiDiGraph[str] = nx.MultiDiGraph()
        for node in self.nodes:
            graph.add_node(node.key, label=node.label, role=str(node.role), is_answer=node.is_answer)
        for edge in self.edges:
            graph.add_edge(edge.source, edge.target, label=edge.label, is_taxonomy=edge.is_taxonomy)
        return graph


@dataclass(frozen=True, slots=True)
class Drawable:
    diagram: Diagram

    @property
    def graph(self) -> "nx.MultiDiGraph[str]":
        return self.diagram.to_networkx()
