"""What a query's relation words and classes ask of an interpretation."""

from collections.abc import Iterator
from typing import NamedTuple

from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, ConceptGraph
from ontolens.ontology.relation_names import RelationMention
from ontolens.ranking.semantic import Meaning

_CONJUNCTIONS = {"and", "or"}
_NEGATIONS = {"not", "without", "never", "except"}


class NamedRelation(NamedTuple):
    relations: frozenset[int]
    owner: int | None
    """The query concept that it is said of."""
    is_firm: bool
    """False for a function word such as "about", which may not be meant as a relation."""
    opens: bool
    """Whether it comes before every concept, as in "who directed X"."""


def named_relations(meaning: Meaning) -> list[NamedRelation]:
    """A concept is owned by the word nearest to it, so "directed by the writer of X" has X's writer."""
    graph, is_content = meaning.graph, meaning.text.is_content
    mentions = _coordinated(meaning)
    specific = [it for it in meaning.understanding.concepts if not graph.has_members[it.concept]]
    pairs = []
    for place, mention in enumerate(mentions):
        for it in specific:
            between = is_content[min(it.end, mention.end) : max(it.start, mention.start)]
            lacks_it = not any(steps_along(mention.relations, it.concept, graph))
            if not lacks_it or (not between and it.end == mention.start):
                pairs.append((lacks_it, sum(between), -it.start, len(between), place, it.concept))
    owners: dict[int, int] = {}
    for *_, place, concept in sorted(pairs):
        if place not in owners and concept not in owners.values():
            owners[place] = concept
    named = [
        NamedRelation(
            it.relations,
            owners.get(place),
            any(is_content[it.start : it.end]),
            it.start < meaning.understanding.concepts[0].start,
        )
        for place, it in enumerate(mentions)
    ]
    if (
        meaning.text.asks_for_peers
        and len(named) == 1
        and (owner := named[0].owner) is not None
        and graph.is_described[owner]
    ):
        named.append(named[0]._replace(owner=None, opens=True))  # the way back from what is shared
    return named


def asked_class(meaning: Meaning) -> int | None:
    """The class whose members are wanted: the first, or the last of a run such as "valve incidents".

    In "the film Jaws" the class only says which Jaws is meant.
    """
    graph, concepts = meaning.graph, meaning.understanding.concepts
    asked = None
    for it in concepts:
        beside = [other for other in concepts if other.start == it.end or other.end == it.start]
        is_asking = graph.has_members[it.concept] and not any(
            graph.is_joined(it.concept, DOWN, other.concept) for other in beside
        )
        if is_asking and (asked is None or asked.end == it.start):
            asked = it
    return asked.concept if asked else None


def is_negated(meaning: Meaning) -> bool:
    """Whether a relation or a concept directly follows "not" or "without"."""
    understanding, words = meaning.understanding, meaning.text.words
    starts = [it.start for it in understanding.concepts] + [it.start for it in understanding.relations]
    return any(start and words[start - 1] in _NEGATIONS for start in starts)


def steps_along(relations: frozenset[int], concept: int, graph: ConceptGraph) -> Iterator[int]:
    steps = graph.fans(concept, graph.instance_steps)
    return (step for step in steps if step >= FIRST_RELATION_STEP and graph.relation_of(step) in relations)


def _coordinated(meaning: Meaning) -> list[RelationMention]:
    """ "Written and directed" names one edge, which may be of either relation."""
    mentions: list[RelationMention] = []
    period = meaning.understanding.period
    for mention in meaning.understanding.relations:
        if period and any(steps_along(mention.relations, period.years.item(0), meaning.graph)):
            continue  # "founded after 2000" is one condition
        between = meaning.text.words[mentions[-1].end : mention.start] if mentions else None
        if between is not None and set(between) <= _CONJUNCTIONS:
            mentions[-1] = RelationMention(
                mentions[-1].start, mention.end, mentions[-1].relations | mention.relations
            )
        else:
            mentions.append(mention)
    return mentions
