"""OWL's axioms as triples. The functional syntax and OWL/XML both parse to this tree."""

from dataclasses import dataclass, field
from itertools import pairwise

from ontolens.ontology.loading.readers.source import Source
from ontolens.ontology.loading.triples import TripleTable
from ontolens.ontology.loading.vocabulary import BLANK, NAMESPACES, expand


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    tag: str = ""


@dataclass(slots=True)
class Element:
    name: str
    line: int
    parts: "list[Element | Text | str]" = field(default_factory=list)
    """A string is an IRI."""


Part = Element | Text | str

ENTITY_TYPES = {
    "Class": "owl:Class",
    "NamedIndividual": "owl:NamedIndividual",
    "ObjectProperty": "owl:ObjectProperty",
    "DataProperty": "owl:DatatypeProperty",
    "AnnotationProperty": "owl:AnnotationProperty",
    "Datatype": "rdfs:Datatype",
}
_BETWEEN = {
    "SubClassOf": "rdfs:subClassOf",
    "SubObjectPropertyOf": "rdfs:subPropertyOf",
    "SubDataPropertyOf": "rdfs:subPropertyOf",
    "SubAnnotationPropertyOf": "rdfs:subPropertyOf",
    "ObjectPropertyDomain": "rdfs:domain",
    "DataPropertyDomain": "rdfs:domain",
    "ObjectPropertyRange": "rdfs:range",
    "InverseObjectProperties": "owl:inverseOf",
    "EquivalentClasses": "owl:equivalentClass",
    "EquivalentObjectProperties": "owl:equivalentProperty",
    "EquivalentDataProperties": "owl:equivalentProperty",
    "DisjointClasses": "owl:disjointWith",
    "SameIndividual": "owl:sameAs",
}
_TYPING = {"SymmetricObjectProperty": "owl:SymmetricProperty", "DifferentIndividuals": "owl:NamedIndividual"}
_ASSERTIONS = {"ObjectPropertyAssertion", "DataPropertyAssertion", "AnnotationAssertion"}
_LISTS = {
    "ObjectIntersectionOf": "owl:intersectionOf",
    "ObjectUnionOf": "owl:unionOf",
    "ObjectOneOf": "owl:oneOf",
}
_WRAPPERS = {"ObjectComplementOf": "owl:complementOf", "ObjectInverseOf": "owl:inverseOf"}
_RESTRICTIONS = {
    "ObjectSomeValuesFrom": "owl:someValuesFrom",
    "ObjectAllValuesFrom": "owl:allValuesFrom",
    "ObjectHasValue": "owl:hasValue",
    "DataHasValue": "owl:hasValue",
} | {f"Object{bound}Cardinality": "owl:onClass" for bound in ("Min", "Max", "Exact")}


class Axioms:
    """Axioms that say nothing about names, taxonomy or relations are passed over."""

    def __init__(self, source: Source, table: TripleTable) -> None:
        self._source, self._table = source, table
        self._scope = table.new_blank()
        self.prefixes = {prefix: NAMESPACES[prefix] for prefix in ("rdf", "rdfs", "owl", "xsd")}

    def full_iri(self, abbreviated: str, line: int) -> str:
        prefix, _, name = abbreviated.partition(":") if ":" in abbreviated else ("", "", abbreviated)
        if abbreviated.startswith(BLANK):
            return f"{self._scope}:{name}"
        if prefix not in self.prefixes:
            raise self._source.error(f'the prefix "{prefix[:40]}:" is not declared', line=line)
        return self.prefixes[prefix] + name

    def add_header(self, iri: str) -> None:
        self._link(iri, "rdf:type", expand("owl:Ontology"))

    def add(self, axiom: Element) -> None:
        name = axiom.name
        parts = [
            part for part in axiom.parts if not (isinstance(part, Element) and part.name == "Annotation")
        ]
        match parts:
            case [str(iri)] if name == "Import":
                self._table.imports.append(iri)
            case [Element(name=kind, parts=[str(iri)])] if name == "Declaration" and kind in ENTITY_TYPES:
                self._link(iri, "rdf:type", expand(ENTITY_TYPES[kind]))
            case [_, _, *_] if name in _BETWEEN:
                nodes = [self._node(part) for part in parts]
                # Every member of a group hangs on a named one, where the extraction looks for it.
                hub = min(nodes, key=lambda node: node.startswith(BLANK))
                for one, other in pairwise(nodes) if len(nodes) == 2 else ((hub, node) for node in nodes):
                    self._link(one, _BETWEEN[name], other)
            case [_, *_] if name in _TYPING:
                for part in parts:
                    self._link(self._node(part), "rdf:type", expand(_TYPING[name]))
            case [kind, individual] if name == "ClassAssertion":
                self._link(self._node(individual), "rdf:type", self._node(kind))
            case [str(predicate), subject, target] if name in _ASSERTIONS:
                self._state(self._node(subject), predicate, target)
            case [Element(parts=[str(inverse)]), target, subject] if name in _ASSERTIONS:
                self._state(self._node(subject), inverse, target)
            case [str(whole), *members] if name == "DisjointUnion":
                self._link(whole, "owl:disjointUnionOf", self._list(members))
            case _ if name in {*_BETWEEN, *_ASSERTIONS, "Declaration", "ClassAssertion", "Import"}:
                raise self._source.error(f"this {name} has the wrong arguments", line=axiom.line)

    def _node(self, part: Part) -> str:
        if isinstance(part, str):
            return part
        node = self._table.new_blank()
        match part:
            case Element(name=name, parts=members) if name in _LISTS:
                self._link(node, _LISTS[name], self._list(members))
            case Element(name=name, parts=[inner]) if name in _WRAPPERS:
                self._link(node, _WRAPPERS[name], self._node(inner))
            case Element(name=name, parts=[predicate, filler]) if name in _RESTRICTIONS:
                self._link(node, "owl:onProperty", self._node(predicate))
                self._state(node, expand(_RESTRICTIONS[name]), filler)
        return node

    def _list(self, members: list[Part]) -> str:
        rest = expand("rdf:nil")
        for member in reversed(members):
            cell = self._table.new_blank()
            self._link(cell, "rdf:first", self._node(member))
            self._link(cell, "rdf:rest", rest)
            rest = cell
        return rest

    def _state(self, subject: str, predicate: str, target: Part) -> None:
        if isinstance(target, Text):
            self._table.literal(subject, predicate, target.text, target.tag)
        else:
            self._table.link(subject, predicate, self._node(target))

    def _link(self, subject: str, term: str, target: str) -> None:
        self._table.link(subject, expand(term), target)
