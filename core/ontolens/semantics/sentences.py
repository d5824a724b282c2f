"""Reads an interpretation out as a sentence, from the ontology's own labels."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ontolens.arrays.ops import Ints
from ontolens.ontology.graph import DOWN, UP, ConceptGraph, is_forward
from ontolens.ontology.model import Kind, Relation
from ontolens.semantics.binding import Shape
from ontolens.semantics.tree import VARIABLE

_PREPOSITION = r"(?:about|after|against|as|at|before|by|for|from|in|into|of|on|over|to|under|with|within)"
_DESCRIBES = re.compile(rf"(?:.* )?{_PREPOSITION}|{_PREPOSITION} .*|\w{{2,}}(?:ed|ing)", re.IGNORECASE)
_IS_VERB = re.compile(r"\w+[^isu]s(?: .*)?", re.IGNORECASE)
_IRREGULAR_PLURALS = {"person": "people", "man": "men", "woman": "women", "child": "children"}
_KIND_NOUNS = {Kind.INDIVIDUAL: "thing", Kind.CLASS: "kind", Kind.TOPIC: "topic", Kind.VALUE: "value"}
_SAMPLE = 5


def sentence(shape: Shape, answers: Sequence[int], head: int, graph: ConceptGraph) -> str:
    """It starts from the answers or, if there are none, from the head."""
    speaker = _Speaker(shape, graph, answers)
    if answers:
        text = ", and ".join(speaker.variable(answer, many=True) for answer in answers)
    else:
        text = speaker.concept(head, opening=True)
    return text[:1].upper() + text[1:]


def noun_for(shape: Shape, node: int, graph: ConceptGraph) -> str:
    """What fills a variable, in the singular."""
    for step, other in shape.tree.around(graph)[node]:
        if step == UP and shape.tree.nodes[other] != VARIABLE:
            return (
                graph.labels[shape.tree.nodes[other]] if _are_members(shape.domains[node], graph) else "kind"
            )
    sample = shape.domains[node][:_SAMPLE].tolist()
    if _are_members(shape.domains[node], graph):
        classes = Counter(parent for concept in sample for parent in graph.parents_of(concept).tolist())
        if classes:
            return graph.labels[classes.most_common(1)[0][0]]
    return _KIND_NOUNS[Kind(graph.kinds.item(sample[0]))] if sample else "thing"


@lru_cache(1024)
def plural(noun: str) -> str:
    head, of, tail = noun.partition(" of ")
    first, space, last = head.rpartition(" ")
    if last.lower() in _IRREGULAR_PLURALS:
        last = last[0] + _IRREGULAR_PLURALS[last.lower()][1:]
    elif re.search(r"(ss|us|x|z|ch|sh)$", last):
        last += "es"
    elif re.search(r"[^aeiou]y$", last):
        last = last[:-1] + "ies"
    elif re.search(r"[a-rt-zA-Z]$", last):
        last += "s"
    return first + space + last + of + tail


def _are_members(domain: Ints, graph: ConceptGraph) -> bool:
    return bool(len(domain)) and graph.kinds.item(domain.item(0)) == Kind.INDIVIDUAL.value


class _Speaker:
    def __init__(self, shape: Shape, graph: ConceptGraph, answers: Sequence[int]) -> None:
        self.shape, self.graph = shape, graph
        self.nodes = shape.tree.nodes
        self.around = shape.tree.around(graph)
        self.said = set(answers)

    def concept(self, node: int, *, opening: bool = False) -> str:
        self.said.add(node)
        label, clauses = self.graph.labels[self.nodes[node]], self._clauses(node, many=False)
        if not clauses:
            return label
        return f"{label}, {clauses}" if opening else f"{label} ({clauses})"

    def variable(self, node: int, *, many: bool) -> str:
        self.said.add(node)
        noun, owner = noun_for(self.shape, node, self.graph), None
        classes = [it for step, it in self.around[node] if step == UP and self.nodes[it] != VARIABLE]
        if classes and noun == "kind":
            owner = classes[0]
        elif not classes:  # "a director of Jaws" reads better than "a person that Jaws is directed by"
            for step, other in self._unsaid(node):
                if step > DOWN and not is_forward(step) and (role := _role(self._relation(step))):
                    noun, owner = role, other
                    break
        text = plural(noun) if many else _with_article(noun)
        if owner is not None:
            text += f" of {self._phrase(owner)}"
        elif classes:
            self.said.add(classes[0])
            text += f" ({beyond})" if (beyond := self._clauses(classes[0], many=many)) else ""
        return f"{text} {self._clauses(node, many=many)}".strip()

    def _unsaid(self, node: int) -> list[tuple[int, int]]:
        """Edges to concepts come first, so that a long clause is at the end."""
        edges = [(step, other) for step, other in self.around[node] if other not in self.said]
        return sorted(edges, key=lambda edge: (len(self.around[edge[1]]), edge[0]))

    def _relation(self, step: int) -> Relation:
        return self.graph.relations[self.graph.relation_of(step)]

    def _phrase(self, node: int) -> str:
        return self.variable(node, many=False) if self.nodes[node] == VARIABLE else self.concept(node)

    def _clauses(self, node: int, *, many: bool) -> str:
        clauses = []
        previous = None
        for step, other in self._unsaid(node):
            phrase = self._phrase(other)
            is_repeat = step == previous and step > DOWN and is_forward(step)
            clauses.append(phrase if is_repeat else self._clause(node, step, phrase, many))
            previous = step
        return " and ".join(clauses)

    def _clause(self, node: int, step: int, phrase: str, many: bool) -> str:
        if step == UP:
            is_member = _are_members(self.shape.domains[node], self.graph)
            return _with_article(phrase) if is_member and not many else f"under {phrase}"
        if step == DOWN:
            return f"including {phrase}"
        relation = self._relation(step)
        if label := relation.label if is_forward(step) else relation.inverse_label:
            return f"{_as_modifier(label, many)} {phrase}"
        if role := _role(relation):
            return (
                f"{role} of {phrase}"
                if self.nodes[node] != VARIABLE
                else f"that {'are' if many else 'is'} {role} of {phrase}"
            )
        label = relation.label.removeprefix("is ")
        return f"that {phrase} {label if _IS_VERB.fullmatch(label) else f'is {label}'}"


@lru_cache(1024)
def _role(relation: Relation) -> str:
    """A noun for the relation's object, if any of its names is one: "director", "genre"."""
    for name in (relation.label, *relation.names):
        noun = name.removeprefix("has ")
        if (
            name.isascii()
            and not _DESCRIBES.fullmatch(noun)
            and (noun != name or not _IS_VERB.fullmatch(noun))
        ):
            return noun
    return ""


@lru_cache(1024)
def _as_modifier(label: str, many: bool) -> str:
    """The label as it would follow a noun: "directed by", "with genre", "that cause"."""
    if label.startswith("has "):
        return f"with {label.removeprefix('has ')}"
    if label.startswith("is "):
        return label.removeprefix("is ")
    if _IS_VERB.fullmatch(label):
        verb, space, rest = label.partition(" ")
        bare = re.sub(r"(?<=ss|ch|sh)es$|s$", "", re.sub(r"(?<=..)ies$", "y", verb))
        return f"that {bare if many else verb}{space}{rest}"
    if label == "related":
        return "related to"
    return label if _DESCRIBES.fullmatch(label) or not label.isascii() else f"with {label}"


def _with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in tuple("aeiou") else f"a {noun}"
