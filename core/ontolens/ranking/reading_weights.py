"""How likely `auto` takes each interpretation to be."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, ConceptGraph
from ontolens.options import SearchOptions
from ontolens.ranking.semantic import Meaning
from ontolens.semantics.binding import Shape, has_binding
from ontolens.semantics.connection import with_variable
from ontolens.semantics.readings import Reading, steered
from ontolens.semantics.tree import VARIABLE

EXTRA_EDGE = 0.12
BINDINGS_POWER = 0.45
HUB_POWER = 0.5
UNUSED_RELATION_WORD = 1e-5
UNNAMED_EDGE = 0.02
SEPARATE_THINGS = 0.05
CLASS_WITHOUT_MEMBER = 1e-4
ITSELF = 20.0  # a class or topic read as itself, against its one-edge readings
MIN_PROBABILITY = 0.002
MOST_READINGS = 12
_MOST_EXTENDED = 3


class _NamedRelation(NamedTuple):
    relations: frozenset[int]
    owner: int | None
    """The query concept that the word stands nearest to, among those that have the relation."""


def weigh(
    shapes: Sequence[Shape], meaning: Meaning, options: SearchOptions
) -> tuple[list[Reading], list[float]]:
    """The likely readings, likeliest first, and their probabilities."""
    graph, named = meaning.graph, _named_relations(meaning)
    shapes = [*shapes, *_open_ended(shapes, named, graph)]
    readings = steered([Reading(shape, graph) for shape in shapes], options)
    asking = _asking_classes(meaning)
    weighed = sorted(
        ((_weight(it.found, named, asking, graph), it) for it in readings), key=lambda it: -it[0]
    )
    floor = MIN_PROBABILITY * sum(weight for weight, _ in weighed)
    kept = [it for place, it in enumerate(weighed[:MOST_READINGS]) if it[0] >= floor or not place]
    total = sum(weight for weight, _ in kept)
    return [reading for _, reading in kept], [weight / total for weight, _ in kept]


def _weight(shape: Shape, named: Sequence[_NamedRelation], asking: set[int], graph: ConceptGraph) -> float:
    tree = shape.tree
    sizes = [len(shape.domains[it]) for it in tree.variables] or [1]
    weight = (
        EXTRA_EDGE ** len(tree.links) * min(sizes) ** BINDINGS_POWER * (min(sizes) / max(sizes)) ** HUB_POWER
    )
    if not tree.links or (len(tree.links) == 1 and tree.variables and tree.links[0].step == DOWN):
        weight = ITSELF * max(weight, EXTRA_EDGE)

    used = set()
    for child, (parent, step) in enumerate(tree.links, 1):
        if step >= FIRST_RELATION_STEP and named:
            relation, ends = graph.relation_of(step), (tree.nodes[parent], tree.nodes[child])
            used.add(relation)
            # An edge to a concept of its own needs no word: "comedies directed by X".
            speaking = [it for it in named if it.owner in ends] or (
                named if ends == (VARIABLE, VARIABLE) else ()
            )
            if speaking and not any(relation in it.relations for it in speaking):
                weight *= UNNAMED_EDGE
    weight *= UNUSED_RELATION_WORD ** len({it.relations for it in named if used.isdisjoint(it.relations)})

    for concept, edges in zip(tree.nodes, tree.around(graph), strict=True):
        if concept in asking and not any(step == DOWN and tree.nodes[it] == VARIABLE for step, it in edges):
            weight *= CLASS_WITHOUT_MEMBER if named else 1
        elif concept != VARIABLE and len(edges) > 1 and any(tree.nodes[it] == VARIABLE for _, it in edges):
            weight *= SEPARATE_THINGS
    return float(weight)


def _named_relations(meaning: Meaning) -> list[_NamedRelation]:
    graph, named = meaning.graph, []
    for mention in meaning.understanding.relations:
        distances = {
            it.concept: (
                sum(meaning.text.is_content[min(it.end, mention.end) : max(it.start, mention.start)]),
                -it.start,
            )
            for it in meaning.understanding.concepts
            if any(_steps_along(mention.relations, it.concept, graph))
        }
        named.append(
            _NamedRelation(mention.relations, min(distances, key=distances.__getitem__, default=None))
        )
    return named


def _asking_classes(meaning: Meaning) -> set[int]:
    """Classes whose members are wanted. In "the film Jaws" the class only says which Jaws is meant."""
    graph, concepts = meaning.graph, meaning.understanding.concepts

    def only_qualifies(place: int) -> bool:
        it = concepts[place]
        beside = [other for other in concepts if other.start == it.end or other.end == it.start]
        return any(graph.is_joined(it.concept, DOWN, other.concept) for other in beside)

    return {
        it.concept
        for place, it in enumerate(concepts)
        if graph.has_members[it.concept] and not only_qualifies(place)
    }


def _steps_along(relations: frozenset[int], concept: int, graph: ConceptGraph) -> Iterator[int]:
    steps = graph.fans(concept, graph.instance_steps)
    return (step for step in steps if step >= FIRST_RELATION_STEP and graph.relation_of(step) in relations)


def _open_ended(
    shapes: Sequence[Shape], named: Sequence[_NamedRelation], graph: ConceptGraph
) -> Iterator[Shape]:
    """A relation word that a short tree has no use for adds an edge to the answer: "who directed X"."""
    for shape in shapes[:_MOST_EXTENDED]:
        tree = shape.tree
        if len(tree.concepts) < 2 or len(tree.links) > len(shapes[0].tree.links):
            continue
        used = {graph.relation_of(step) for _, step in tree.links if step >= FIRST_RELATION_STEP}
        for relations in {it.relations for it in named if used.isdisjoint(it.relations)}:
            for node, domain in enumerate(shape.domains):
                for step in _steps_along(relations, domain.item(0), graph) if len(domain) <= 2000 else ():
                    longer = with_variable(shape, node, step, graph)
                    if len(longer.domains[-1]) and has_binding(longer, graph):
                        yield longer
