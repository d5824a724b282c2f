"""Turns trees and bindings into the diagrams that users see."""

from collections.abc import Iterable, Sequence

from ontolens.diagram import Diagram, Edge, Node, Role
from ontolens.ontology.graph import FIRST_RELATION_STEP, UP, ConceptGraph, is_forward
from ontolens.ontology.model import Kind
from ontolens.semantics.english import plural
from ontolens.semantics.period_readings import PeriodReading
from ontolens.semantics.readings import Reading
from ontolens.semantics.sentences import noun_for
from ontolens.semantics.tree import VARIABLE, Tree

EXAMPLES = 12
RELATIVES = 2  # broader and narrower concepts drawn beside a lone one


def reading_diagram(reading: Reading) -> Diagram:
    graph, shape = reading.graph, reading.shape
    if not shape.tree.links:
        return family_diagram(shape.tree.nodes[0], graph, RELATIVES)
    nodes = []
    variables = shape.tree.variables
    for place, concept in enumerate(shape.tree.nodes):
        if concept != VARIABLE:
            nodes.append(concept_node(concept, graph))
            continue
        domain, noun = shape.domains[place], noun_for(shape, place, graph)
        label = f"{len(domain):,} {noun if len(domain) == 1 else plural(noun)}"
        examples = tuple(graph.labels[it] for it in domain[:EXAMPLES].tolist())
        nodes.append(
            Node(f"?{variables.index(place) + 1}", label, Role.VARIABLE, place in reading.answers, examples)
        )
    stand_ins = [domain.item(0) if len(domain) else shape.tree.nodes[0] for domain in shape.domains]
    edges = list(_edges(shape.tree, [node.key for node in nodes], stand_ins, graph))
    if isinstance(reading, PeriodReading):
        nodes.append(Node(reading.period.label, reading.period.label, Role.CONCEPT))
        edges.append(Edge(nodes[reading.node].key, reading.period.label, reading.relation))
    return Diagram(tuple(nodes), tuple(edges))


def evidence_diagram(bindings: Iterable[tuple[Tree, Sequence[int]]], graph: ConceptGraph) -> Diagram:
    """Several bound trees drawn as one."""
    nodes: dict[int, Node] = {}
    edges: dict[Edge, None] = {}
    for tree, concepts in bindings:
        nodes.update({it: concept_node(it, graph) for it in concepts if it not in nodes})
        edges.update(dict.fromkeys(_edges(tree, [nodes[it].key for it in concepts], concepts, graph)))
    return Diagram(tuple(nodes.values()), tuple(edges))


def family_diagram(concept: int, graph: ConceptGraph, most: int) -> Diagram:
    """A concept with its broader and narrower ones."""
    climb = Tree((concept,), ()).with_variable(0, UP)
    pairs = [(concept, it) for it in graph.parents_of(concept)[:most].tolist()]
    pairs += [(it, concept) for it in graph.children_of(concept)[:most].tolist()]
    return evidence_diagram([(Tree((concept,), ()), [concept]), *((climb, pair) for pair in pairs)], graph)


def concept_node(concept: int, graph: ConceptGraph) -> Node:
    return Node(
        graph.iris[concept], graph.labels[concept], Role.CLASS if graph.is_class(concept) else Role.CONCEPT
    )


def _edges(tree: Tree, keys: Sequence[str], concepts: Sequence[int], graph: ConceptGraph) -> Iterable[Edge]:
    for child, (parent, step) in enumerate(tree.links, 1):
        source, target = (parent, child) if is_forward(step) else (child, parent)
        if step >= FIRST_RELATION_STEP:
            label = graph.relations[graph.relation_of(step)].label
            yield Edge(keys[source], keys[target], label + graph.level_mark(step))
        else:
            label = "broader" if graph.kinds.item(concepts[source]) == Kind.TOPIC.value else "is a"
            yield Edge(keys[source], keys[target], label, is_taxonomy=True)
