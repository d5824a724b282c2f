"""OWL/XML, which spells the functional syntax in elements."""

from urllib.parse import urljoin

from ontolens.ontology.loading.readers.owl_axioms import ENTITY_TYPES, Axioms, Element, Part, Text
from ontolens.ontology.loading.readers.source import MAX_NESTING, Source
from ontolens.ontology.loading.readers.xml import Prolog, xml_parser
from ontolens.ontology.loading.triples import TripleTable
from ontolens.ontology.loading.vocabulary import BLANK, NAMESPACES

_XML = "http://www.w3.org/XML/1998/namespace"


def read_owl_xml(source: Source, prolog: Prolog, table: TripleTable) -> None:
    axioms = Axioms(source, table)
    root = prolog.attributes
    base = root.get(f"{_XML}base") or root.get("ontologyIRI") or source.base_iri
    for header in {"ontologyIRI", "versionIRI"} & root.keys():
        axioms.add_header(root[header])
    inside: list[tuple[Element, dict[str, str]]] = []
    characters: list[str] = []

    def resolved(iri: str, line: int) -> str:
        if iri.startswith("#"):
            return base.partition("#")[0] + iri
        try:
            return iri if ":" in iri else urljoin(base, iri)
        except ValueError as error:
            raise source.error(f"the IRI {iri[:80]} can't be resolved ({error})", line=line) from error

    def part_for(element: Element, attributes: dict[str, str], text: str) -> Part:
        name, line = element.name, element.line
        if name == "Literal":
            return Text(text, attributes.get(f"{_XML}lang") or attributes.get("datatypeIRI", ""))
        if name == "AnonymousIndividual":
            return axioms.full_iri(BLANK + attributes.get("nodeID", ""), line)
        if name == "AbbreviatedIRI" or "abbreviatedIRI" in attributes:
            return axioms.full_iri(attributes.get("abbreviatedIRI", text.strip()), line)
        if name in ("IRI", "Import") or (name in ENTITY_TYPES and "IRI" in attributes):
            return resolved(attributes.get("IRI", text.strip()), line)
        return element

    def start(name: str, attributes: dict[str, str]) -> None:
        inside.append((Element(name.removeprefix(NAMESPACES["owl"]), parser.CurrentLineNumber), attributes))
        characters.clear()
        if len(inside) > MAX_NESTING:
            raise source.too_deep(parser.CurrentLineNumber)

    def end(_name: str) -> None:
        element, attributes = inside.pop()
        if not inside:
            return
        parent, part = inside[-1][0], part_for(element, attributes, "".join(characters))
        if isinstance(part, str) and (parent.name == "Declaration" or element.name == "Import"):
            part = Element(element.name, element.line, [part])
        if element.name == "Prefix":
            axioms.prefixes[attributes.get("name", "")] = attributes.get("IRI", "")
        elif len(inside) > 1:
            parent.parts.append(part)
        elif isinstance(part, Element):
            axioms.add(part)

    with xml_parser(source) as parser:
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = characters.append
