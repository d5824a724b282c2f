"""SCRD step 1: chooses the concepts that a query names, as the combination with the least penalty."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.graph import FIRST_RELATION_STEP, ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.ontology.relation_names import RelationMention
from ontolens.options import SearchOptions
from ontolens.semantics.candidates import LEFT_OVER, Candidate, find_candidates
from ontolens.semantics.connection import shortest_tree
from ontolens.semantics.periods import Period, find_periods
from ontolens.semantics.query_text import QueryText
from ontolens.store.collection import Collection

MAX_INTERPRETED = 5
OTHER_SENSES = 8
_MOST_SPARE_WORDS = 3
_BEAM = 6
_MOST_RIVALS = 4
_CLOSE = 3.0  # a choice whose words cost this much more is not saved by a smaller tree
_UNCONNECTED = 4  # edges charged for a concept that the others don't reach
_UNUSED_RELATION = 2.5
_RELATION_WORD = 2.1  # so that a word which is both a class and a relation stays a class
_PERIOD_GAIN = 1.0  # so that "1990s" is a decade, and not the plural of a year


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
    period: Period | None = None

    def covered_tokens(self) -> set[int]:
        spans = [(it.start, it.end) for it in self.concepts] + [(it.start, it.end) for it in self.relations]
        spans += [(self.period.start, self.period.end)] if self.period else []
        return {place for start, end in spans for place in range(start, end)}


class _Choice(NamedTuple):
    """A way to account for the query's first tokens."""

    cost: float
    concepts: tuple[Candidate, ...]
    relations: tuple[RelationMention, ...]
    period: Period | None = None


def understand(
    query: QueryText,
    ontology: CompiledOntology,
    documents: Collection,
    options: SearchOptions,
    synonyms: Callable[[str], frozenset[int]] | None = None,
) -> Understanding:
    """`synonyms` gives the relations that a word may mean though none has it as a name."""
    relations = list(ontology.relation_names.find(query.words))
    found = find_candidates(query, relations, ontology, documents, options)
    names_a_thing = any(ontology.graph.kinds.item(it.concept) == Kind.INDIVIDUAL.value for it in found)
    if (
        synonyms
        and names_a_thing
        and (meant := _by_synonym(query, found, relations, synonyms, ontology.graph))
    ):
        relations += meant
        found = find_candidates(query, relations, ontology, documents, options)
    candidates: dict[int, list[Candidate]] = defaultdict(list)
    for candidate in found:
        candidates[candidate.start].append(candidate)
    choices = _cheapest_choices(query, candidates, relations, list(find_periods(query, ontology)))
    interpreted = [_rarest(choice, documents) for choice in choices]
    best = _least_penalty(choices, interpreted, ontology.graph)

    recognised: dict[int, Recognised] = {}
    for it in choices[best].concepts:
        if it.concept not in recognised:
            others = [other.concept for other in candidates[it.start] if other.end == it.end and other != it]
            text = query.between(it.start, it.end)
            recognised[it.concept] = Recognised(
                it.concept, it.start, it.end, text, it.confidence, tuple(others[:OTHER_SENSES])
            )
    return Understanding(
        tuple(recognised.values()), tuple(interpreted[best]), choices[best].relations, choices[best].period
    )


def _by_synonym(
    query: QueryText,
    names: Sequence[Candidate],
    relations: Sequence[RelationMention],
    synonyms: Callable[[str], frozenset[int]],
    graph: ConceptGraph,
) -> list[RelationMention]:
    """Only a short query's spare words are tried, since each costs an embedding."""
    spans = [
        (it.start, it.end)
        for it in names
        if it.end - it.start > 1 or not it.is_everyday or graph.is_class(it.concept)
    ]
    taken = {
        at for start, end in (*spans, *((it.start, it.end) for it in relations)) for at in range(start, end)
    }
    spare = [
        at
        for at, word in enumerate(query.words)
        if query.is_content[at] and at not in taken and word.isalpha()
    ]
    tried = spare if len(spare) <= _MOST_SPARE_WORDS else []
    return [RelationMention(at, at + 1, meant) for at in tried if (meant := synonyms(query.words[at]))]


def _rarest(choice: _Choice, documents: Collection) -> list[int]:
    concepts = list(dict.fromkeys(it.concept for it in choice.concepts))
    if len(concepts) <= MAX_INTERPRETED:
        return concepts
    return sorted(concepts, key=lambda it: len(documents.concept_postings(it).rows))[:MAX_INTERPRETED]


def _least_penalty(choices: Sequence[_Choice], interpreted: Sequence[list[int]], graph: ConceptGraph) -> int:
    """Trees are costly to find, so a choice is measured only while it could still win."""
    bounds = [
        choice.cost + _unused_relations(choice, graph) + max(len(concepts) - 1, 0)
        for choice, concepts in zip(choices, interpreted, strict=True)
    ]
    best, *rivals = sorted(range(len(choices)), key=bounds.__getitem__)
    least = bounds[best] + _UNCONNECTED * len(interpreted[best])
    rivals = [
        it
        for it in rivals[:_MOST_RIVALS]
        if bounds[it] < bounds[best] + _CLOSE and interpreted[it] != interpreted[best]
    ]
    for place in (best, *rivals) if rivals else ():
        if bounds[place] < least:
            penalty = bounds[place] + _detour(interpreted[place], bool(choices[place].relations), graph)
            if penalty < least:
                best, least = place, penalty
    return best


def _cheapest_choices(
    query: QueryText,
    candidates: Mapping[int, list[Candidate]],
    relations: Iterable[RelationMention],
    periods: Iterable[Period],
) -> list[_Choice]:
    """The best few by the cost of their words alone, found by a beam search from left to right."""
    mentions = defaultdict(list)
    for mention in relations:
        mentions[mention.start].append(mention)
    period_at = {period.start: period for period in periods}
    reaching: dict[int, list[_Choice]] = defaultdict(list, {0: [_Choice(0.0, (), ())]})
    for place, is_content in enumerate(query.is_content):
        left_over = LEFT_OVER if is_content or place in mentions else 0
        for cost, concepts, named, period in _best(reaching.pop(place)):
            reaching[place + 1].append(_Choice(cost + left_over, concepts, named, period))
            for name in candidates.get(place, ())[: 2 * _BEAM]:
                reaching[name.end].append(_Choice(cost + name.cost, (*concepts, name), named, period))
            for mention in mentions.get(place, ()):
                reaching[mention.end].append(
                    _Choice(cost + _RELATION_WORD, concepts, (*named, mention), period)
                )
            if place in period_at and not period:
                reaching[period_at[place].end].append(
                    _Choice(cost - _PERIOD_GAIN, concepts, named, period_at[place])
                )
    return _best(reaching[len(query.words)])


def _best(choices: list[_Choice]) -> list[_Choice]:
    return sorted(choices, key=lambda it: it.cost + len(it.concepts))[:_BEAM]


def _unused_relations(choice: _Choice, graph: ConceptGraph) -> float:
    """Of "films about Tom Hanks", prefer the sense that something is about."""
    if not choice.relations:
        return 0.0
    steps = {step for it in choice.concepts for step in graph.fans(it.concept, graph.instance_steps)}
    present = {graph.relation_of(step) for step in steps if step >= FIRST_RELATION_STEP}
    return _UNUSED_RELATION * sum(present.isdisjoint(mention.relations) for mention in choice.relations)


def _detour(concepts: list[int], names_relations: bool, graph: ConceptGraph) -> int:
    """How many more edges the smallest tree has than a tree with no variables would."""
    if len(concepts) < 2:
        return 0
    tree = shortest_tree(graph, concepts, variables=2, work=100)
    if not tree:
        return (_UNCONNECTED - 1) * (len(concepts) - 1)
    # A relation word is still to be fitted into a tree that only says what class a thing is in.
    is_bare = names_relations and all(step < FIRST_RELATION_STEP for _, step in tree.links)
    return len(tree.variables) + 2 * is_bare + (_UNCONNECTED - 1) * (len(concepts) - len(tree.concepts))
