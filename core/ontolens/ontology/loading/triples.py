"""Triples as integer arrays, grouped by predicate."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray
from pyoxigraph import Literal, NamedNode, Quad

from ontolens.arrays.ops import Ints, Mask
from ontolens.ontology.loading.vocabulary import BLANK, expand, standard_term

MAX_NAME_LENGTH = 500

Pairs = Ints
"""Rows of (subject, object)."""
Strings = NDArray[np.object_]


def stacked(parts: Iterable[Pairs]) -> Pairs:
    return np.concatenate([np.zeros((0, 2), np.int32), *parts])


@dataclass(frozen=True, slots=True)
class Literals:
    """The literals of one predicate, in one language or datatype. Over-long ones are empty."""

    predicate: int
    subjects: Ints
    texts: Strings
    language: str = ""
    datatype: str = ""


@dataclass(frozen=True, slots=True)
class Triples:
    """Nodes are numbers, which index `iris`."""

    iris: Strings
    blank: Mask
    terms: dict[str, list[int]]
    """The nodes of standard terms such as "schema:name", some of which have two IRIs."""
    links: dict[int, Pairs]
    literals: list[Literals]

    def nodes(self, *terms: str) -> list[int]:
        return [node for term in terms for node in self.terms.get(term, ())]

    def pairs(self, *predicates: str) -> Pairs:
        return stacked(self.links[node] for node in self.nodes(*predicates) if node in self.links)

    def columns(self, *predicates: str) -> list[Literals]:
        nodes = self.nodes(*predicates)
        return [column for column in self.literals if column.predicate in nodes]

    def mask(self, *groups: Ints | list[int]) -> Mask:
        mask = np.zeros(len(self.iris), np.bool_)
        for nodes in groups:
            mask[nodes] = True
        return mask


class TripleTable:
    """What the readers fill."""

    def __init__(self) -> None:
        self._nodes: dict[str, int] = defaultdict(count().__next__)
        self._links: dict[str, array[int]] = defaultdict(lambda: array("i"))
        self._literals: dict[tuple[str, str], tuple[array[int], list[str]]] = defaultdict(
            lambda: (array("i"), [])
        )
        self._blanks = count()
        self.size = 0
        self.ontology_iris: set[str] = set()
        self.imports: list[str] = []

    def new_blank(self) -> str:
        return f"{BLANK}{next(self._blanks)}"

    def link(self, subject: str, predicate: str, target: str) -> None:
        pairs = self._links[predicate]
        pairs.append(self._nodes[subject])
        pairs.append(self._nodes[target])
        self.size += 1
        if predicate == _IMPORTS:
            self.imports.append(target)
        elif predicate == _VERSION:
            self.ontology_iris.add(target)
        elif target == _ONTOLOGY:
            self.ontology_iris.add(subject)

    def literal(self, subject: str, predicate: str, text: str, tag: str = "") -> None:
        """`tag` is a language or the IRI of a datatype."""
        subjects, texts = self._literals[predicate, tag]
        subjects.append(self._nodes[subject])
        texts.append(text if len(text) <= MAX_NAME_LENGTH else "")
        self.size += 1

    def add_quads(self, quads: Iterable[Quad]) -> None:
        link, literal = self.link, self.literal
        for quad in quads:
            node, target = quad.subject, quad.object
            subject = node.value if type(node) is NamedNode else f"{BLANK}{node}"
            if type(target) is NamedNode:
                link(subject, quad.predicate.value, target.value)
            elif type(target) is Literal:
                literal(subject, quad.predicate.value, target.value, target.language or target.datatype.value)
            else:
                link(subject, quad.predicate.value, f"{BLANK}{target}")

    def finish(self) -> Triples:
        """Empties the table, so that a large ontology is not held twice."""
        links: dict[int, Pairs] = {
            self._nodes[predicate]: np.frombuffer(rows, np.int32).reshape(-1, 2)
            for predicate, rows in self._links.items()
        }
        literals = []
        for (predicate, tag), (subjects, texts) in self._literals.items():
            language, datatype = ("", standard_term(tag) or tag) if ":" in tag else (tag.lower(), "")
            rows = np.frombuffer(subjects, np.int32), np.array(texts, object)
            literals.append(Literals(self._nodes[predicate], *rows, language, datatype))
        iris = np.fromiter(self._nodes, object, len(self._nodes))
        for store in (self._nodes, self._links, self._literals):
            store.clear()
        terms = defaultdict(list)
        for node, term in enumerate(map(standard_term, iris)):
            if term:
                terms[term].append(node)
        blank = np.fromiter((iri.startswith(BLANK) or _SKOLEM in iri for iri in iris), np.bool_, len(iris))
        return Triples(iris, blank, dict(terms), links, literals)


_IMPORTS, _VERSION, _ONTOLOGY = map(expand, ("owl:imports", "owl:versionIRI", "owl:Ontology"))
_SKOLEM = "/.well-known/genid/"  # a blank node that a store has given an IRI
