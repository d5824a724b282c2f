"""The RDF syntaxes, which pyoxigraph parses."""

import io
import json
import re
from typing import Any, BinaryIO, cast

from pyoxigraph import RdfFormat, parse

from ontolens.errors import OntologyError
from ontolens.ontology.loading.readers.source import MAX_DECODED_BYTES, MAX_NESTING, Source
from ontolens.ontology.loading.readers.xml import Prolog
from ontolens.ontology.loading.triples import TripleTable
from ontolens.ontology.loading.vocabulary import NAMESPACES

_POSITION = re.compile(r"^Parser error (at|between) .*?: ")
_DEEP_TRIPLE_TERMS = re.compile(rb"\)>>(?:\s*\)>>){%d}" % MAX_NESTING)
_SCHEMA_CONTEXT = re.compile(r"https?://schema\.org/?(docs/jsonldcontext\.json(ld)?)?")


def read_turtle(source: Source, table: TripleTable) -> None:
    """Also TriG and N-Triples, which are its superset and subset, and N-Quads."""
    if _DEEP_TRIPLE_TERMS.search(source.utf8().read(MAX_DECODED_BYTES)):  # they overflow pyoxigraph's stack
        raise source.too_deep()
    try:
        _parse(source, source.utf8(), RdfFormat.TRIG, table)
    except SyntaxError as as_turtle:
        try:
            # A graph name may first appear on any line. The triples read up to it stay true.
            _parse(source, source.utf8(), RdfFormat.N_QUADS, table)
        except SyntaxError as as_quads:
            if (as_quads.lineno or 0) > (as_turtle.lineno or 0):
                raise _invalid(source, "N-Quads", as_quads) from as_quads
            raise _invalid(source, "Turtle", as_turtle) from as_turtle


def read_rdf_xml(source: Source, prolog: Prolog, table: TripleTable) -> None:
    # pyoxigraph knows only the plainest prolog: UTF-8, and entities in double quotes.
    quoted = str.maketrans({'"': "&quot;", "<": "&lt;", ">": "&gt;"})
    entities = "".join(
        f'<!ENTITY {name} "{text.translate(quoted)}">' for name, text in prolog.entities.items()
    )
    body = source.utf8()
    body.read(prolog.end)
    document = _Prefixed(f"<!DOCTYPE RDF [{entities}]>".encode(), body)
    try:
        _parse(source, cast(BinaryIO, document), RdfFormat.RDF_XML, table)
    except SyntaxError as error:
        raise _invalid(source, "RDF/XML", error) from error


def read_json_ld(source: Source, table: TripleTable) -> None:
    try:
        document = json.loads(source.utf8().read().decode(), parse_int=_integer)
    except json.JSONDecodeError as error:
        raise source.error(f"the JSON is not valid ({error.msg})", line=error.lineno) from error
    except RecursionError as error:
        raise source.too_deep() from error
    _make_contexts_local(source, document, 0)
    try:
        _parse(source, io.BytesIO(json.dumps(document).encode()), RdfFormat.JSON_LD, table)
    except SyntaxError as error:
        raise source.error(f"it is not valid JSON-LD ({_POSITION.sub('', error.msg)})") from error


def _integer(digits: str) -> int | str:
    return int(digits) if len(digits) < 100 else digits  # Python refuses to convert thousands of digits


def _make_contexts_local(source: Source, node: Any, depth: int) -> None:
    if depth > MAX_NESTING:
        raise source.too_deep()
    if isinstance(node, dict) and (context := node.get("@context")):
        parts = context if isinstance(context, list) else [context]
        node["@context"] = [_local_context(source, part) if isinstance(part, str) else part for part in parts]
    for child in node.values() if isinstance(node, dict) else node:
        if isinstance(child, dict | list):
            _make_contexts_local(source, child, depth + 1)


def _local_context(source: Source, iri: str) -> dict[str, str]:
    if not _SCHEMA_CONTEXT.fullmatch(iri):
        cause = f"its JSON-LD context is kept at {iri}, and Ontolens never fetches anything"
        raise source.error(cause, "Paste the context into the file, or export the ontology as Turtle.")
    return {"@vocab": NAMESPACES["schema"], "id": "@id", "type": "@type"} | NAMESPACES


def _parse(source: Source, stream: BinaryIO, syntax: RdfFormat, table: TripleTable) -> None:
    # Lenient, because real files have IRIs with spaces and stray percent signs.
    quads = parse(stream, syntax, base_iri=source.base_iri, rename_blank_nodes=True, lenient=True)
    try:
        table.add_quads(quads)
    except MemoryError as error:
        if "buffer" not in str(error):
            raise
        raise source.error("a single text or IRI is longer than the limit of 16 MB") from error


def _invalid(source: Source, syntax: str, error: SyntaxError) -> OntologyError:
    reason = " ".join(_POSITION.sub("", error.msg)[:200].split())
    return source.error(f"it is not valid {syntax} ({reason})", line=error.lineno)


class _Prefixed:
    """A stream with some bytes put before it."""

    def __init__(self, prefix: bytes, rest: BinaryIO) -> None:
        self._prefix, self._rest = io.BytesIO(prefix), rest

    def read(self, size: int) -> bytes:
        return self._prefix.read(size) or self._rest.read(size)
