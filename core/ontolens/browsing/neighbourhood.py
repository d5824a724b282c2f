"""The diagram of one concept among its neighbours."""

from itertools import chain, islice, zip_longest

from ontolens.diagram import Diagram, Edge
from ontolens.ontology.graph import FIRST_RELATION_STEP, ConceptGraph, is_forward
from ontolens.ontology.model import Kind
from ontolens.semantics.diagrams import concept_node

MOST_NEIGHBOURS = 12
_UNDER = {Kind.TOPIC: "is narrower than", Kind.CLASS: "is a kind of"}


def neighbourhood(concept: int, leading: dict[int, list[int]], graph: ConceptGraph) -> Diagram:
    """`leading` has the first neighbours along each step. The steps take turns."""
    fans = [[(step, it) for it in others if it != concept] for step, others in leading.items()]
    drawn = sorted(islice(filter(None, chain.from_iterable(zip_longest(*fans))), MOST_NEIGHBOURS))
    concepts = dict.fromkeys([concept, *(other for _, other in drawn)])
    edges = dict.fromkeys(_edge(concept, step, other, graph) for step, other in drawn)
    return Diagram(tuple(concept_node(it, graph) for it in concepts), tuple(edges))


def _edge(concept: int, step: int, other: int, graph: ConceptGraph) -> Edge:
    source, target = (concept, other) if is_forward(step) else (other, concept)
    ends = graph.iris[source], graph.iris[target]
    if step >= FIRST_RELATION_STEP:
        return Edge(*ends, graph.relations[graph.relation_of(step)].label)
    return Edge(*ends, _UNDER.get(Kind(graph.kinds.item(source)), "is a"), is_taxonomy=True)
