"""One reader for each syntax, chosen by what the file holds."""

import re
from pathlib import Path

from ontolens.ontology.loading.readers.grids import WORKBOOK_MAGIC
from ontolens.ontology.loading.readers.obo import read_obo
from ontolens.ontology.loading.readers.owl_functional import read_owl_functional
from ontolens.ontology.loading.readers.owl_xml import read_owl_xml
from ontolens.ontology.loading.readers.rdf import read_json_ld, read_rdf_xml, read_turtle
from ontolens.ontology.loading.readers.source import Source, opened
from ontolens.ontology.loading.readers.tables import read_tables
from ontolens.ontology.loading.readers.xml import check_xml
from ontolens.ontology.loading.triples import TripleTable
from ontolens.ontology.loading.vocabulary import NAMESPACES, expand

_CHOOSE = "Choose an RDF, OWL, SKOS or OBO file, or a CSV or XLSX table."

_COMMENTS = re.compile(r"(?:\s+|[#!][^\r\n]*)*+")
_WEB_PAGE = re.compile(
    r"(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)*+<(!doctype\s+html|(html|head|body)[\s>])", re.I | re.S
)
_XML = re.compile(r"<([?!]|[\w:.-]+\s+[\w:.-]+\s*=|[\w.-]+>[^<]*<[^>]*>[^<]*</)")
_JSON = re.compile(r'(\[\s*)*+\{\s*["}]')
_FUNCTIONAL = re.compile(r"(Prefix|Ontology)\s*\(")
_MANCHESTER = re.compile(r"(Prefix:\s+\S*:\s*<|Ontology:\s*(<|$)|Class:\s+\S+\s*$)", re.MULTILINE)
_OBO = re.compile(r"(\A|[\r\n])(format-version:|\[(Term|Typedef|Instance)\]\s)")
_TURTLE = re.compile(
    r"@(prefix|base|version)|(prefix\s+\S*:|base|graph)\s*<|<[^<>]*>\s*[<{a\w]|_:", re.IGNORECASE
)
_STATEMENT = re.compile(r"[\w-]*:\w\S*\s+(a|[\w-]*:\S+)\s+[^\t\n]*[.;,]\s")


def read_file(path: Path, table: TripleTable) -> None:
    """Add all of the file's triples, or raise `OntologyError`."""
    size, imported, declared = table.size, len(table.imports), set(table.ontology_iris)
    with opened(path) as source:
        _read(source, table)
    if (table.size, len(table.imports)) == (size, imported):
        raise source.error("it is not an ontology or a table, or it is empty", _CHOOSE)
    # Some files type what they import as an ontology, which does not mean that they hold it.
    table.ontology_iris -= set(table.imports[imported:]) - declared


def _read(source: Source, table: TripleTable) -> None:
    if source.magic.startswith(WORKBOOK_MAGIC):
        read_tables(source, table)
        return
    start = _COMMENTS.sub("", source.head, count=1)
    if "\0" in start or start.startswith("%PDF-"):
        raise source.error("it is not an ontology or a table", _CHOOSE)
    if _WEB_PAGE.match(start):
        raise source.error(
            "it is a web page, not an ontology", "Download the raw file that the page links to."
        )
    if _MANCHESTER.match(start):
        remedy = "Open it in Protégé and save it as Turtle or RDF/XML."
        raise source.error("it is in Manchester syntax, which Ontolens does not read", remedy)
    if _XML.match(start):
        _read_xml(source, table)
    elif _JSON.match(start):
        read_json_ld(source, table)
    elif _FUNCTIONAL.match(start):
        read_owl_functional(source, table)
    elif _TURTLE.match(start):
        read_turtle(source, table)
    elif _OBO.search(start):
        read_obo(source, table)
    elif _STATEMENT.match(start):  # so that the error names the prefix that is not declared
        read_turtle(source, table)
    else:
        read_tables(source, table)


def _read_xml(source: Source, table: TripleTable) -> None:
    prolog = check_xml(source)
    has_rdf_attributes = any(name.startswith(NAMESPACES["rdf"]) for name in prolog.attributes)
    if prolog.root == expand("rdf:RDF") or has_rdf_attributes:
        read_rdf_xml(source, prolog, table)
    elif prolog.root == expand("owl:Ontology"):
        read_owl_xml(source, prolog, table)
    else:
        raise source.error("it is XML, but neither RDF/XML nor OWL/XML", _CHOOSE)
