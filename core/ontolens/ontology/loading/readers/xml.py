"""XML through expat, which reads no other file and notices a document that is cut short."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from xml.parsers import expat

from ontolens.ontology.loading.readers.source import MAX_NESTING, Source

MAX_ENTITY_LENGTH = 2000

_REFERENCE = re.compile(r"&([^;&\s]+);")
_CUT_SHORT = {expat.errors.XML_ERROR_NO_ELEMENTS, expat.errors.XML_ERROR_UNCLOSED_TOKEN}


@dataclass(slots=True)
class Prolog:
    root: str = ""
    """The root element's namespace and name, joined."""
    attributes: dict[str, str] = field(default_factory=dict)
    end: int = 0
    """The offset of the root element."""
    entities: dict[str, str] = field(default_factory=dict)


@contextmanager
def xml_parser(source: Source) -> Iterator[expat.XMLParserType]:
    """A parser to set handlers on, which reads the source when the block ends."""
    parser = expat.ParserCreate("utf-8", namespace_separator="")
    parser.buffer_text = True
    yield parser
    stream = source.utf8()
    try:
        parser.Parse(stream.read(2**10).lstrip())  # people leave blank lines above the declaration
        while chunk := stream.read(2**20):
            parser.Parse(chunk)
        parser.Parse(b"", True)
    except expat.ExpatError as error:
        reason = expat.errors.messages[error.code]
        line = error.lineno + _leading_space(source).count(b"\n")
        if reason in _CUT_SHORT:
            raise source.error("the XML is cut short", "Get a complete copy.", line) from error
        raise source.error(f"the XML is not valid ({reason})", line=line) from error


def _leading_space(source: Source) -> bytes:
    start = source.utf8().read(2**10)
    return start.removesuffix(start.lstrip())


def check_xml(source: Source) -> Prolog:
    """Refuses a document that is malformed, or whose entities are external or too long."""
    prolog = Prolog()

    def declare(name: str, _is_parameter: bool, value: str | None, *_external: str | None) -> None:
        if value is None:
            cause = f"the XML entity {name} refers to another file, and those are never read"
            raise source.error(cause, "Put its text in the file itself.", parser.CurrentLineNumber)
        prolog.entities[name] = value

    def start(name: str, attributes: dict[str, str]) -> None:
        prolog.root, prolog.attributes = name, attributes
        prolog.end = skipped + parser.CurrentByteIndex
        parser.StartElementHandler = None

    skipped = len(_leading_space(source))
    with xml_parser(source) as parser:
        parser.EntityDeclHandler = declare
        parser.EndDoctypeDeclHandler = lambda: _expand_entities(source, prolog.entities)
        parser.StartElementHandler = start
    return prolog


def _expand_entities(source: Source, entities: dict[str, str]) -> None:
    expanded: dict[str, str] = {}

    def expand(name: str, depth: int) -> str:
        if name not in expanded:
            if depth > MAX_NESTING:
                raise source.too_deep()
            text = ""
            for place, part in enumerate(_REFERENCE.split(entities[name])):
                text += (
                    part if place % 2 == 0 else expand(part, depth + 1) if part in entities else f"&{part};"
                )
                if len(text) > MAX_ENTITY_LENGTH:
                    cause = (
                        f"the XML entity {name} expands past the limit of {MAX_ENTITY_LENGTH:,} characters"
                    )
                    raise source.error(cause, "Export the ontology without entities.")
            expanded[name] = text
        return expanded[name]

    entities.update({name: expand(name, 0) for name in entities})
