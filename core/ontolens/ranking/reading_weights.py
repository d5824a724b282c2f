"""How likely `auto` takes each interpretation to be."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, UP, ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.options import SearchOptions
from ontolens.ranking.relation_words import asked_class, named_relations, steps_along
from ontolens.ranking.semantic import Meaning
from ontolens.semantics.binding import Shape, has_binding
from ontolens.semantics.connection import lone_shape, with_variable
from ontolens.semantics.period_readings import within_period
from ontolens.semantics.readings import Reading, steered
from ontolens.semantics.tree import VARIABLE, Tree

EXTRA_EDGE = 0.12
BINDINGS_POWER = 0.45
HUB_POWER = 0.5
UNUSED_RELATION = 1e-3
UNUSED_FUNCTION_WORD = 0.05
UNNAMED_EDGE = 0.01
SEPARATE_THINGS = 0.05
CLASS_WITHOUT_MEMBER = 1e-3
ITSELF = 20.0  # a lone concept read as itself, against its one-edge readings
MIN_PROBABILITY = 0.002
MOST_READINGS = 12
_DATED_SHARE = 0.03  # a reading further behind doesn't win by having an answer in the period
_SAMPLED_MEMBERS = 8
_MOST_EXTENDED = 3
_MOST_EXTENDED_CONCEPTS = 2000


class Weighed(NamedTuple):
    readings: list[Reading]
    """The likely ones, likeliest first."""
    probabilities: list[float]
    is_close: bool
    """Whether the likeliest links the whole query as directly as the query suggests."""


class Weigher:
    def __init__(self, meaning: Meaning) -> None:
        self._meaning, self._graph = meaning, meaning.graph
        self.named = named_relations(meaning)
        self.asked = asked_class(meaning)
        self._wants_peers = meaning.text.asks_for_peers and any(
            meaning.graph.is_described[it] for it in meaning.concepts
        )

    def readings(self, shapes: Sequence[Shape], options: SearchOptions) -> Weighed:
        weighed = self._in_order([*shapes, *self._further(shapes)])
        is_close = bool(weighed) and self._is_close(weighed[0][1])
        if not is_close:
            weighed = self._in_order(self._parts(), as_parts=True) or weighed
        if weighed and (period := self._meaning.understanding.period):
            leading = [it for it in weighed[:MOST_READINGS] if it[0] >= _DATED_SHARE * weighed[0][0]]
            dated: list[tuple[float, Reading]] = [
                (weight, found) for weight, it in leading if (found := within_period(it, period))
            ]
            weighed, is_close = dated or weighed, is_close and bool(dated)
        weights = {reading: weight for weight, reading in weighed}
        readings = steered(list(weights), options)
        floor = MIN_PROBABILITY * sum(weights[it] for it in readings)
        readings = [it for it in readings[:MOST_READINGS] if weights[it] >= floor]
        total = sum(weights[it] for it in readings)
        is_chosen = len(readings) == 1 and readings[0].key == options.only
        return Weighed(
            readings, [weights[it] / total for it in readings], bool(readings) and (is_close or is_chosen)
        )

    def _in_order(self, shapes: Sequence[Shape], *, as_parts: bool = False) -> list[tuple[float, Reading]]:
        weights = list(map(self.weight, shapes))
        if as_parts:  # the concepts share the weight equally
            totals: dict[int, float] = defaultdict(float)
            for shape, weight in zip(shapes, weights, strict=True):
                totals[shape.tree.nodes[0]] += weight
            weights = [
                weight / totals[shape.tree.nodes[0]] for shape, weight in zip(shapes, weights, strict=True)
            ]
        readings = [Reading(shape, self._graph, self.asked) for shape in shapes]
        return sorted(zip(weights, readings, strict=True), key=lambda it: -it[0])

    def weight(self, shape: Shape) -> float:
        tree = shape.tree
        sizes = [len(shape.domains[it]) for it in tree.variables] or [1]
        weight = (
            EXTRA_EDGE ** len(tree.links)
            * min(sizes) ** BINDINGS_POWER
            * (min(sizes) / max(sizes)) ** HUB_POWER
        )
        if not tree.links or (tree.nodes[1:] == (VARIABLE,) and tree.links[0].step == DOWN):
            weight = max(weight, EXTRA_EDGE) * (
                EXTRA_EDGE**2 if any(it.is_firm for it in self.named) else ITSELF
            )
        if not self.named and len(tree.concepts) > 1 and self._shares_a_value(shape):
            weight *= UNNAMED_EDGE
        for concept, edges in zip(tree.nodes, tree.around(self._graph), strict=True):
            to_variables = [step for step, other in edges if tree.nodes[other] == VARIABLE]
            if concept == self.asked and DOWN not in to_variables:
                weight *= CLASS_WITHOUT_MEMBER if self.named or self._wants_peers else 1
            elif concept != VARIABLE and len(edges) > 1 and to_variables:
                weight *= SEPARATE_THINGS
        return float(weight * self.fit_to_words(tree))

    def fit_to_words(self, tree: Tree) -> float:
        """1 if the tree has an edge for each relation word, and the words account for its edges."""
        fit = 1.0
        used = []
        for child, (parent, step) in enumerate(tree.links, 1):
            if step >= FIRST_RELATION_STEP and self.named:
                relation, ends = self._graph.relation_of(step), (tree.nodes[parent], tree.nodes[child])
                used.append(relation)
                # An edge to a concept of its own needs no word: "comedies directed by X".
                speaking = (
                    self.named
                    if ends == (VARIABLE, VARIABLE)
                    else [it for it in self.named if it.owner in ends]
                )
                if speaking and not any(relation in it.relations for it in speaking):
                    fit *= UNNAMED_EDGE
        for word in self.named:
            edges = sum(relation in word.relations for relation in used)
            words = sum(it.relations == word.relations for it in self.named)
            if not edges:
                fit *= (UNUSED_RELATION if word.is_firm else UNUSED_FUNCTION_WORD) ** (1 / words)
            elif edges < words and len(tree.concepts) == 1:  # "what else did the director of X direct"
                fit *= UNUSED_RELATION ** (1 / words)
        return fit

    def _is_spoken_of(self, concept: int, tree: Tree) -> bool:
        """Whether the query's words ask for the edge that leaves this concept, or for an open end."""
        around = tree.around(self._graph)
        is_open = any(len(around[it]) == 1 for it in tree.variables)
        is_owner = (
            self._wants_peers or any(it.owner == concept for it in self.named)
        ) and self._graph.is_described[concept]
        return bool(is_open or is_owner) and self.fit_to_words(tree) == 1

    def wants_longer(self, short: Sequence[Shape]) -> bool:
        """Whether a tree of two variables or more could be close, and beat these that have fewer."""
        graph, concepts = self._graph, self._meaning.understanding.interpreted
        if self._wants_peers or any(
            graph.is_described[it.owner] for it in self.named if it.owner is not None
        ):
            return True
        if len(concepts) > 2 and all(graph.kinds.item(it) == Kind.TOPIC.value for it in concepts):
            return False  # in a thesaurus, anything is a few "related" steps from anything
        if short and len(short[0].tree.concepts) == len(concepts):
            return False
        others = [it for it in concepts if it != self.asked]
        return not all(not graph.is_described[it] and self._direct_steps(it) for it in others)

    def _parts(self) -> list[Shape]:
        """Each concept's own ways to an answer, for when the ontology links nothing to them all."""
        graph = self._graph
        concepts = [it for it in self._meaning.understanding.interpreted if not graph.has_members[it]]
        steps = [
            (it, step)
            for it in concepts
            if self.asked is not None or not graph.is_described[it]
            for step in self._direct_steps(it)
        ]
        shapes = (with_variable(lone_shape(concept), 0, step, graph) for concept, step in steps)
        return [it for it in shapes if len(it.domains[-1])]

    def _direct_steps(self, concept: int) -> list[int]:
        """The steps from a concept to members of the class that is asked for, or to anything if none is."""
        graph = self._graph
        steps = [step for step in graph.fans(concept, graph.instance_steps) if step >= FIRST_RELATION_STEP]
        if self.asked is None:
            return steps
        # Its own neighbours may all be of another class, and still such an edge be the natural link.
        members = graph.some_neighbours(self.asked, DOWN, _SAMPLED_MEMBERS)
        usual = {graph.reverse(step) for it in members for step in graph.fans(it, graph.instance_steps)}
        return [
            it
            for it in steps
            if it in usual or graph.is_joined(graph.some_neighbours(concept, it, 1)[0], UP, self.asked)
        ]

    def _is_close(self, reading: Reading) -> bool:
        """False where the ontology lacks the direct link that the query suggests."""
        tree = reading.tree
        if len(tree.concepts) < len(self._meaning.understanding.interpreted) or len(reading.answers) > 1:
            return False
        if len(tree.variables) < 2:
            return True
        far = [it for it in tree.concepts if it != self.asked and reading.step_to_answer(it) is None]
        unspoken = [it for it in far if not self._is_spoken_of(it, tree)]
        return not unspoken or not (
            self._shares_a_value(reading.found) or any(map(self._direct_steps, unspoken))
        )

    def _shares_a_value(self, shape: Shape) -> bool:
        """Having the same date or price is mere coincidence."""
        kinds = self._graph.kinds
        return any(kinds.item(shape.domains[it].item(0)) == Kind.VALUE.value for it in shape.tree.variables)

    def _only_qualified(self) -> bool:
        return self.asked is None and any(self._graph.has_members[it] for it in self._meaning.concepts)

    def _further(self, shapes: Sequence[Shape]) -> Iterator[Shape]:
        """Readings that only `auto` has."""
        if not shapes:
            return
        graph, first = self._graph, shapes[0].tree
        is_lone = len(first.concepts) == 1
        if is_lone and first.links and first.links[0].step != DOWN and graph.is_described[first.nodes[0]]:
            yield lone_shape(first.nodes[0])
        # A relation word that a short tree has no use for adds an edge to the answer: "who directed X".
        shortest = [it for it in shapes if len(it.tree.links) <= len(first.links) + is_lone and it.tree.links]
        for shape in sorted(shortest, key=self.weight, reverse=True)[:_MOST_EXTENDED] if self.named else ():
            used = [graph.relation_of(step) for _, step in shape.tree.links if step >= FIRST_RELATION_STEP]
            spare = [
                it
                for it in self.named
                if it.is_firm
                and (it.opens or is_lone or self._only_qualified())
                and (it.owner is None if is_lone else it.relations.isdisjoint(used))
            ]
            for relations in dict.fromkeys(it.relations for it in spare):
                yield from _extended(
                    shape, relations, shape.tree.variables if is_lone else range(len(shape.domains)), graph
                )


def _extended(
    shape: Shape, relations: frozenset[int], nodes: Sequence[int], graph: ConceptGraph
) -> Iterator[Shape]:
    for node in nodes:
        if len(domain := shape.domains[node]) <= _MOST_EXTENDED_CONCEPTS:
            for step in dict.fromkeys(
                it for concept in domain[:5].tolist() for it in steps_along(relations, concept, graph)
            ):
                longer = with_variable(shape, node, step, graph)
                if len(longer.domains[-1]) and has_binding(longer, graph):
                    yield longer
