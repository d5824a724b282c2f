"""Reads an interpretation out as a sentence, from the ontology's own labels."""

import re
from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

from ontolens.ontology.graph import DOWN, UP, ConceptGraph, is_forward
from ontolens.ontology.model import Kind, Relation
from ontolens.semantics.binding import Shape
from ontolens.semantics.english import as_modifier, as_predicate, plural, role_of, shares_a_root, with_article
from ontolens.semantics.tree import VARIABLE

_SAMPLE = 5
_YEAR = re.compile(r"[12]\d{3}")


def sentence(shape: Shape, answers: Sequence[int], head: int, graph: ConceptGraph) -> str:
    """It starts from the answers or, if there are none, from the head."""
    speaker = _Speaker(shape, graph, answers)
    if answers:
        text = ", and ".join(speaker.variable(it, many=True) for it in answers if it not in speaker.said)
    else:
        text = speaker.concept(head, opening=True)
    return text[:1].upper() + text[1:]


def noun_for(shape: Shape, node: int, graph: ConceptGraph) -> str:
    """What fills a variable, in the singular."""
    classes = _classes(shape.tree.nodes, shape.tree.around(graph)[node])
    return _noun(shape, node, graph.labels[shape.tree.nodes[classes[0]]] if classes else "", graph)


def _classes(nodes: Sequence[int], edges: Sequence[tuple[int, int]]) -> list[int]:
    return [other for step, other in edges if step == UP and nodes[other] != VARIABLE]


def _kind(shape: Shape, node: int, graph: ConceptGraph) -> Kind:
    domain = shape.domains[node]
    # Below a class are both its subclasses and its members, and the members are what is meant.
    return Kind(min(graph.kinds[domain[:: len(domain) // 50 + 1]].tolist(), default=Kind.INDIVIDUAL))


def _noun(shape: Shape, node: int, category: str, graph: ConceptGraph) -> str:
    domain, kind = shape.domains[node], _kind(shape, node, graph)
    sample = domain[:: len(domain) // _SAMPLE + 1].tolist()
    if kind == Kind.TOPIC:
        return "topic"
    if kind == Kind.VALUE:
        return "year" if all(_YEAR.fullmatch(graph.labels[it]) for it in sample) else "value"
    category = category or _common_class(sample, graph)
    if kind == Kind.CLASS:
        return f"kind of {category}" if category else "kind"
    return category or "thing"


def _common_class(concepts: list[int], graph: ConceptGraph) -> str:
    """The lowest class above them all. Of several, the one whose name is most like a plain noun."""
    parents = [set(graph.parents_of(it).tolist()) for it in concepts] or [set()]
    if not (shared := set.intersection(*parents)) and all(parents):
        shared = set.intersection(*(set(graph.neighbours(it, UP).tolist()) for it in concepts))
        shared -= {parent for it in shared for parent in graph.parents_of(it).tolist()}
    labels = [graph.labels[it] for it in sorted(shared)]
    return min(labels, key=lambda it: len(re.findall(r"[A-Z\d ]", it[1:])), default="")


class _Speaker:
    def __init__(self, shape: Shape, graph: ConceptGraph, answers: Sequence[int]) -> None:
        self.shape, self.graph, self.answers = shape, graph, answers
        self.nodes = shape.tree.nodes
        self.around = shape.tree.around(graph)
        self.said: set[int] = set()

    def concept(self, node: int, *, opening: bool = False) -> str:
        self.said.add(node)
        label, clauses = self._label(node), self._clauses(node, many=False)
        if not clauses:
            return label
        return f"{label}, {clauses}" if opening else f"{label} ({clauses})"

    def variable(self, node: int, *, many: bool) -> str:
        self.said.add(node)
        is_topic = _kind(self.shape, node, self.graph) == Kind.TOPIC
        own_class = next(iter(_classes(self.nodes, self.around[node])), None)
        category = "" if own_class is None else self._label(own_class)
        noun, owners = self._as_role(node, category)
        text = plural(noun) if many else with_article(noun)
        if own_class is not None:
            text += f" under {category}" if is_topic else ""
            if own_class not in self.said:
                self.said.add(own_class)
                text += f" ({beyond})" if (beyond := self._clauses(own_class, many=False)) else ""
        if owners:
            text += f" of {'both ' if len(owners) == 2 else ''}{self._phrases(owners)}"
        is_ambiguous = any(len(self.around[it]) > 1 for it in owners)
        clauses = self._clauses(node, many=many)
        return f"{text}{',' if is_ambiguous else ''} {clauses}" if clauses else text

    def _as_role(self, node: int, category: str) -> tuple[str, list[int]]:
        """A noun and whose it is: "a director of Jaws" is better than "a person that Jaws is directed by"."""
        noun = ""
        for step, others in self._unsaid(node):
            if step > DOWN and not is_forward(step):
                relation = self._relation(step)
                if (role := role_of(relation)) and not category:
                    return role, others
                noun = noun or _noun(self.shape, node, category, self.graph)
                if " of " not in noun and shares_a_root(noun, role or relation.label):
                    return noun, others
        return noun or _noun(self.shape, node, category, self.graph), []

    def _unsaid(self, node: int) -> list[tuple[int, list[int]]]:
        """Each step with the nodes that it leads to. A long clause comes last."""
        is_concept = self.nodes[node] != VARIABLE
        edges = [
            (step, other)
            for step, other in self.around[node]
            # An answer that belongs to this class opens a phrase of its own.
            if other not in self.said and not (is_concept and step == DOWN and other in self.answers)
        ]
        edges.sort(key=lambda edge: (len(self.around[edge[1]]) > 1, edge[0]))
        return [(step, [other for _, other in run]) for step, run in groupby(edges, itemgetter(0))]

    def _label(self, node: int) -> str:
        return self.graph.labels[self.nodes[node]]

    def _relation(self, step: int) -> Relation:
        return self.graph.relations[self.graph.relation_of(step)]

    def _phrases(self, nodes: Sequence[int]) -> str:
        return " and ".join(
            self.variable(it, many=False) if self.nodes[it] == VARIABLE else self.concept(it) for it in nodes
        )

    def _clauses(self, node: int, *, many: bool) -> str:
        text, was_nested = "", False
        for step, others in self._unsaid(node):
            sharing = [it for it in others if self._is_only_shared(it, step)]
            plain = [it for it in others if it not in sharing]
            for group in filter(None, [plain, *([it] for it in sharing)]):
                if group is plain:
                    clause = self._clause(node, step, group, many)
                else:
                    clause = self._same(step, group[0], many)
                text += f"{', and ' if was_nested else ' and ' if text else ''}{clause}"
                was_nested = self.nodes[group[-1]] == VARIABLE
        return text

    def _is_only_shared(self, node: int, step: int) -> bool:
        """Whether it is a variable that just stands as the object of one relation, twice."""
        back = self.graph.reverse(step)
        is_object = step > DOWN and not is_forward(back)
        return (
            is_object and self.nodes[node] == VARIABLE and [it for it, _ in self.around[node]] == [back] * 2
        )

    def _same(self, step: int, node: int, many: bool) -> str:
        """Such as "with the same genre as Jaws"."""
        self.said.add(node)
        relation = self._relation(step)
        noun, link = role_of(relation), "with"
        if not noun:
            noun = _noun(self.shape, node, "", self.graph)
            link = "with" if shares_a_root(noun, relation.label) else as_modifier(relation.label, many)
        return f"{link} the same {noun} as {self._phrases(self._unsaid(node)[0][1])}"

    def _clause(self, node: int, step: int, others: list[int], many: bool) -> str:
        is_concept, kind = self.nodes[node] != VARIABLE, _kind(self.shape, node, self.graph)
        names_them = all(self.nodes[it] != VARIABLE for it in others)
        that_is = "" if is_concept else f"that {'are' if many else 'is'} "
        phrase = self._phrases(others)
        if step == UP:
            if kind == Kind.TOPIC or not names_them:
                return f"under {phrase}"
            return that_is + with_article(f"kind of {phrase}" if kind == Kind.CLASS else phrase)
        if step == DOWN:
            return f"{'broader than' if kind == Kind.TOPIC else 'including'} {phrase}"
        relation = self._relation(step)
        role = role_of(relation)
        if not is_forward(step) and role:
            return f"{that_is}{plural(role) if many else with_article(role)} of {phrase}"
        if not (label := relation.label if is_forward(step) else relation.inverse_label):
            statement = f"{phrase} {as_predicate(relation.label, len(others) > 1)}"
            return f"where {statement} {self._label(node)}" if is_concept else f"that {statement}"
        modifier = as_modifier(label, many)
        if role and not names_them and modifier.endswith(f" {role}"):
            return f"whose {role} is {phrase}" if len(others) == 1 else f"whose {plural(role)} are {phrase}"
        return f"{modifier.removeprefix('that is ') if is_concept else modifier} {phrase}"
