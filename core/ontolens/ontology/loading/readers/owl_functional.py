"""OWL's functional syntax."""

import re

from ontolens.ontology.loading.readers.owl_axioms import Axioms, Element, Text
from ontolens.ontology.loading.readers.source import MAX_NESTING, Source
from ontolens.ontology.loading.triples import TripleTable

_TOKEN = re.compile(
    r"""(?:\s+|\#[^\n]*)*+ (?:
        Prefix \s*\(\s* (?P<prefix>[^\s:()]*) : \s*=\s* <(?P<namespace>[^<>\n]*)> \s*\)
      | (?P<open>[A-Za-z]+) \s*\(
      | (?P<close>\))
      | <(?P<iri>[^<>\n]*)>
      | "(?P<text>(?:[^"\\]+|\\.)*+)"
            (?: @(?P<language>[\w-]+) | \^\^<(?P<datatype>[^<>\n]*)> | \^\^(?P<short_datatype>[^\s()<>"]+) )?
      | (?P<short>[^\s()<>":]*:[^\s()<>"]*)
      | (?P<number>\d+)
      | (?P<group>\()
      | (?P<stray>.)
      | \Z)""",
    re.VERBOSE | re.DOTALL,
)
_ESCAPE = re.compile(r'\\(["\\])')


def read_owl_functional(source: Source, table: TripleTable) -> None:
    with source.text() as stream:
        text = stream.read()
    axioms = Axioms(source, table)
    inside: list[Element] = []
    line, counted = 1, 0
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        line += text.count("\n", counted, token.end())
        counted = token.end()
        if kind == "namespace":
            axioms.prefixes[token["prefix"]] = token["namespace"]
        elif kind in ("open", "group") and (inside or token["open"] == "Ontology"):
            inside.append(Element(token["open"] or "", line))
            if len(inside) > MAX_NESTING:
                raise source.too_deep(line)
        elif kind == "stray" or (kind and not inside):
            found = text[token.start(kind) :][:30].partition("\n")[0]
            raise source.error(f"it is not valid OWL functional syntax (at {found})", line=line)
        elif kind == "close":
            element = inside.pop()
            if len(inside) == 1:
                axioms.add(element)
            elif inside:
                inside[-1].parts.append(element)
        elif kind in ("iri", "short"):
            iri = token["iri"] if kind == "iri" else axioms.full_iri(token["short"], line)
            if len(inside) == 1:
                axioms.add_header(iri)
            inside[-1].parts.append(iri)
        elif token["text"] is not None:
            short = token["short_datatype"]
            tag = axioms.full_iri(short, line) if short else token["language"] or token["datatype"] or ""
            inside[-1].parts.append(Text(_ESCAPE.sub(r"\1", token["text"]), tag))
    if inside:
        cause = f"the bracket of {inside[-1].name} is never closed, so the file may be cut short"
        raise source.error(cause, line=inside[-1].line)
