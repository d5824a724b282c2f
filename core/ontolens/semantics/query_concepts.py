"""SCRD step 1: chooses the concepts that a query names, as the combination with the least penalty."""

from collections.abc import Sequence
from typing import NamedTuple

from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.graph import FIRST_RELATION_STEP, ConceptGraph
from ontolens.ontology.relation_names import RelationMention
from ontolens.options import SearchOptions
from ontolens.semantics.candidates import LEFT_OVER, Candidate, QueryText, find_candidates
from ontolens.semantics.connection import shortest_tree
from ontolens.store.collection import Collection

MAX_INTERPRETED = 5
OTHER_SENSES = 8
_BEAM = 6
_UNCONNECTED = 4  # edges charged for a concept that the others don't reach
_UNUSED_RELATION = 1.5
_RELATION_WORD = 0.01  # so that a word which is both a class and a relation stays a class


class Recognised(NamedTuple):
    concept: int
    start: int
    end: int
    """In tokens."""
    text: str
    confidence: float
    """From 0 to 1: how sure it is that the words are meant as this name."""
    other_senses: tuple[int, ...]


class Understanding(NamedTuple):
    concepts: tuple[Recognised, ...] = ()
    """In the query's order, each concept once."""
    interpreted: tuple[int, ...] = ()
    """The rarest of them, which the interpretations connect."""
    relations: tuple[RelationMention, ...] = ()

    def covered_tokens(self) -> set[int]:
        spans = [(it.start, it.end) for it in self.concepts] + [(it.start, it.end) for it in self.relations]
        return {place for start, end in spans for place in range(start, end)}


class _Choice(NamedTuple):
    """A way to account for the query's first tokens."""

    cost: float
    concepts: tuple[Candidate, ...]
    relations: tuple[RelationMention, ...]


def understand(
    query: QueryText, ontology: CompiledOntology, documents: Collection, options: SearchOptions
) -> Understanding:
    graph = ontology.graph
    candidates = find_candidates(query, ontology, documents, options)
    choices = _cheapest_choices(query, candidates, list(ontology.relation_names.find(query.words)))

    def rarest(choice: _Choice) -> list[int]:
        concepts = list(dict.fromkeys(it.concept for it in choice.concepts))
        if len(concepts) <= MAX_INTERPRETED:
            return concepts
        return sorted(concepts, key=lambda it: len(documents.concept_postings(it).rows))[:MAX_INTERPRETED]

    # Trees are costly to find, so a choice is measured only while it could still win.
    bounds = [it.cost + _unused_relations(it, graph) + max(len(rarest(it)) - 1, 0) for it in choices]
    ranked = sorted(range(len(choices)), key=bounds.__getitem__)
    best, least = choices[ranked[0]], float("inf")
    if len(ranked) > 1 and bounds[ranked[1]] < bounds[ranked[0]] + _UNCONNECTED * len(best.concepts):
        for place in ranked:
            if (
                bounds[place] < least
                and (penalty := bounds[place] + _detour(rarest(choices[place]), graph)) < least
            ):
                best, least = choices[place], penalty

    recognised: dict[int, Recognised] = {}
    for it in best.concepts:
        same_span = (other.concept for other in candidates if (other.start, other.end) == (it.start, it.end))
        others = tuple(other for other in same_span if other != it.concept)[:OTHER_SENSES]
        text = query.between(it.start, it.end)
        recognised.setdefault(
            it.concept, Recognised(it.concept, it.start, it.end, text, it.confidence, others)
        )
    return Understanding(tuple(recognised.values()), tuple(rarest(best)), best.relations)


def _cheapest_choices(
    query: QueryText, candidates: Sequence[Candidate], relations: Sequence[RelationMention]
) -> list[_Choice]:
    """The best few by the cost of their words alone, found by a beam search from left to right."""
    reaching: list[list[_Choice]] = [[] for _ in range(len(query.words) + 1)]
    reaching[0].append(_Choice(0.0, (), ()))
    for place, is_content in enumerate(query.is_content):
        names = [it for it in candidates if it.start == place][: 2 * _BEAM]
        mentions = [it for it in relations if it.start == place]
        for cost, concepts, named in _best(reaching[place]):
            reaching[place + 1].append(
                _Choice(cost + LEFT_OVER * is_content + 2 * _RELATION_WORD, concepts, named)
            )
            for name in names:
                reaching[name.end].append(_Choice(cost + name.cost, (*concepts, name), named))
            for mention in mentions:
                reaching[mention.end].append(_Choice(cost + _RELATION_WORD, concepts, (*named, mention)))
    return _best(reaching[-1])


def _best(choices: list[_Choice]) -> list[_Choice]:
    return sorted(choices, key=lambda it: it.cost + len(it.concepts))[:_BEAM]


def _unused_relations(choice: _Choice, graph: ConceptGraph) -> float:
    """Of "films about Tom Hanks", prefer the sense that something is about."""
    if not choice.relations:
        return 0.0
    steps = {step for it in choice.concepts for step in graph.fans(it.concept, graph.instance_steps)}
    present = {graph.relation_of(step) for step in steps if step >= FIRST_RELATION_STEP}
    return _UNUSED_RELATION * sum(present.isdisjoint(mention.relations) for mention in choice.relations)


def _detour(concepts: list[int], graph: ConceptGraph) -> int:
    """How many more edges the smallest tree has than a tree with no variables would."""
    if len(concepts) < 2:
        return 0
    tree = shortest_tree(graph, concepts, gap=2, work=250)
    left_out = len(concepts) - (len(tree.concepts) if tree else 1)
    return (len(tree.variables) if tree else 0) + (_UNCONNECTED - 1) * left_out
