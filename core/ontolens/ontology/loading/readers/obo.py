"""OBO flat files, with the IRIs that their OWL editions use."""

import re
from collections.abc import Iterable, Iterator

from ontolens.ontology.loading.readers.source import Source
from ontolens.ontology.loading.triples import TripleTable
from ontolens.ontology.loading.vocabulary import NAMESPACES, expand

_OBO = "http://purl.obolibrary.org/obo/"
_TYPES = {"[Term]": "owl:Class", "[Typedef]": "owl:ObjectProperty", "[Instance]": "owl:NamedIndividual"}
_LINKS = {
    "instance_of": "rdf:type",
    "equivalent_to": "owl:equivalentClass",
    "inverse_of": "owl:inverseOf",
    "domain": "rdfs:domain",
    "range": "rdfs:range",
}
_TAGS = {*_LINKS, "id", "name", "is_a", "relationship", "intersection_of", "union_of", "property_value"}
_TAGS |= {"is_obsolete", "is_symmetric", "ontology", "import", "idspace"}
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*+)"')
_TRAILER = re.compile(r"\s(?:\{[\w:/.#-]+=[^{}]*\}\s*)?(?:!.*)?$")
_ESCAPE = re.compile(r"\\(.)")

Stanza = list[tuple[int, str, str]]
"""Rows of (line, tag, value)."""


def read_obo(source: Source, table: TripleTable) -> None:
    reader = _Reader(source, table)
    with source.text() as lines:
        for heading, line, stanza in _stanzas(source, lines):
            if not heading:
                reader.header(stanza)
            elif heading in _TYPES:
                reader.entity(heading, line, stanza)


def _stanzas(source: Source, lines: Iterable[str]) -> Iterator[tuple[str, int, Stanza]]:
    heading, start, stanza = "", 0, Stanza()
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line[0] in "!#":
            continue
        tag, colon, value = line.partition(":")
        if line[0] == "[" and "]" in line:
            yield heading, start, stanza
            heading, start, stanza = line[: line.index("]") + 1], number, []
        elif not colon:
            raise source.error('it is not valid OBO (a line must read "tag: value")', line=number)
        elif (tag in _TAGS or tag.endswith("synonym")) and value:
            stanza.append((number, tag, value.strip()))
    yield heading, start, stanza


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda match: " " if match[1] in "ntW" else match[1], text)


def _plain(value: str) -> str:
    """Without its trailing qualifiers and comment."""
    return _unescaped(_TRAILER.sub("", value)).strip() or value


class _Reader:
    def __init__(self, source: Source, table: TripleTable) -> None:
        self._source, self._table = source, table
        self._spaces = NAMESPACES | {"dcterms": NAMESPACES["dc"], "terms": NAMESPACES["dc"]}
        self._local = f"{_OBO}#"

    def header(self, stanza: Stanza) -> None:
        for _, tag, value in stanza:
            name, *rest = value.split()
            if tag == "idspace" and rest:
                self._spaces[name] = rest[0]
            elif tag == "import":
                self._table.imports.append(name)
            elif tag == "ontology":
                iri = name if "://" in name else _OBO + name.removesuffix(".obo")
                self._local = f"{iri}#"
                self._table.ontology_iris |= {iri, f"{iri}.owl", f"{iri}.obo"}

    def entity(self, heading: str, line: int, stanza: Stanza) -> None:
        code = next((_plain(value) for _, tag, value in stanza if tag == "id"), "")
        if not code:
            raise self._source.error(f"it is not valid OBO (this {heading} has no id)", line=line)
        table, subject = self._table, self._iri(code)
        table.link(subject, expand("rdf:type"), expand(_TYPES[heading]))
        if heading != "[Typedef]":
            table.literal(subject, expand("oboInOwl:id"), code)
        for number, tag, value in stanza:
            if tag == "name":
                table.literal(subject, expand("rdfs:label"), _plain(value))
            elif tag.endswith("synonym"):
                if not (quoted := _QUOTED.match(value)):
                    raise self._source.error("it is not valid OBO (a synonym must be in quotes)", line=number)
                table.literal(subject, expand("oboInOwl:hasSynonym"), _unescaped(quoted[1]))
            elif tag == "property_value":
                self._property_value(heading, subject, value)
            else:
                self._axiom(heading, subject, tag, _plain(value).split())

    def _axiom(self, heading: str, subject: str, tag: str, words: list[str]) -> None:
        table, first = self._table, self._iri(words[0])
        if tag in ("relationship", "intersection_of") and len(words) > 1:
            target = self._iri(words[1])
            table.link(subject, first, target)
            if heading == "[Term]":
                table.link(target, expand("rdf:type"), expand("owl:Class"))
        elif tag in ("is_a", "intersection_of"):
            table.link(
                subject, expand("rdfs:subPropertyOf" if heading == "[Typedef]" else "rdfs:subClassOf"), first
            )
        elif tag == "union_of":
            table.link(first, expand("rdfs:subClassOf"), subject)
        elif tag in _LINKS:
            table.link(subject, expand(_LINKS[tag]), first)
        elif tag == "is_obsolete":
            table.literal(subject, expand("owl:deprecated"), words[0])
        elif tag == "is_symmetric" and words[0] == "true":
            table.link(subject, expand("rdf:type"), expand("owl:SymmetricProperty"))

    def _property_value(self, heading: str, subject: str, value: str) -> None:
        name, *rest = value.split(maxsplit=1)
        predicate = self._iri(name)
        if heading != "[Instance]":
            self._table.link(predicate, expand("rdf:type"), expand("owl:AnnotationProperty"))
        for target in rest:
            if quoted := _QUOTED.match(target):
                datatype = [self._iri(word) for word in target[quoted.end() :].split()[:1] if ":" in word]
                self._table.literal(subject, predicate, _unescaped(quoted[1]), *datatype)
            else:
                self._table.link(subject, predicate, self._iri(target.split()[0]))

    def _iri(self, code: str) -> str:
        prefix, colon, local = code.partition(":")
        if not colon:
            return self._local + code
        if local.startswith("//"):
            return code
        return self._spaces.get(prefix, f"{_OBO}{prefix}_") + local
