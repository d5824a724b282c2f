"""One reader for each syntax, chosen by what the file holds."""

import re
from pathlib import Path

from ontolens.ontology.loading.readers.rdf import read_json_ld, read_rdf_xml, read_turtle
from ontolens.ontology.loading.readers.source import Source, opened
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


def read_file(path: Path, table: TripleTable) -> None:
    """Add all of the file's triples, or raise `OntologyError`."""
    with opened(path) as source:
        size = table.size
        _read(source, table)
        if table.size == size:
            raise source.error("it holds no statements", _CHOOSE)


def _read(source: Source, table: TripleTable) -> None:
    start = source.head[_COMMENTS.match(source.head).end() :]  # type: ignore[union-attr]
    if _WEB_PAGE.match(start):
        raise source.error(
            "it is a web page, not an ontology", "Download the raw file that the page links to."
        )
    if _XML.match(start):
        read_rdf_xml(source, check_xml(source), table)
    elif _JSON.match(start):
        read_json_ld(source, table)
    else:
        read_turtle(source, table)
