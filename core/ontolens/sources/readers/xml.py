"""XML files, and the XML inside other formats. Nothing outside the given bytes is ever loaded."""

import datetime
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from lxml import etree

from ontolens.sources.compose import compose, parse_date, real_title
from ontolens.sources.document import Unreadable
from ontolens.sources.readers import Parts, Stream
from ontolens.sources.readers.text import table_text, text_of
from ontolens.sources.reasons import RefusedError

Element: TypeAlias = etree._Element
PARAGRAPH = "\u2029"
"""Ends a paragraph, which a newline in XML does not."""


class Properties(NamedTuple):
    title: str = ""
    author: str = ""
    date: datetime.date | None = None


def _parser(*, recover: bool = False, encoding: str | None = None) -> etree.XMLParser:
    return etree.XMLParser(
        resolve_entities="internal",  # type: ignore[arg-type]  # The stubs predate this value.
        no_network=True,
        load_dtd=False,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
        recover=recover,
        encoding=encoding,
    )


def parse(data: bytes) -> Element:
    return etree.fromstring(data, _parser())


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def dublin_core(root: Element) -> Properties:
    """The properties as Office, OpenDocument and EPUB files all state them."""

    def first(*names: str) -> str:
        return next(filter(None, (root.findtext(f".//{{*}}{name}") for name in names)), "")

    date = parse_date(first("created", "creation-date", "date"))
    return Properties(real_title(first("title")), first("initial-creator", "creator"), date)


def marked_up_text(root: Element, separators: Mapping[str, str]) -> str:
    """The text under `root`. An element named in `separators` has that string put on both sides of it."""

    def pieces(element: Element) -> Iterator[str]:
        separator = separators.get(local_name(element), "")
        yield separator + (element.text or "")
        for child in element:
            yield from pieces(child)
            yield child.tail or ""
        yield separator

    return table_text([" ".join(line.split())] for line in "".join(pieces(root)).split(PARAGRAPH))


def read_xml(stream: Stream) -> Parts:
    parser = _parser(recover=True, encoding="utf-8")
    root = etree.fromstring(text_of(stream).lstrip().encode(errors="replace"), parser)
    log = parser.error_log.filter_from_fatals()
    faults = [fault for fault in log if "UNDECLARED_ENTITY" not in fault.type_name]
    if any("amplification" in fault.message or "ENTITY_LOOP" in fault.type_name for fault in faults):
        raise RefusedError("has XML entities that expand past the limit of five times its size")
    if root is not None:
        title = root.findtext("{*}title") or ""
        yield compose("XML", table_text(_lines(root)), real_title(title))
    if faults:
        yield Unreadable("is not well-formed XML, so some text may be missing", f"line {faults[0].line}")


def _lines(root: Element) -> Iterator[list[str]]:
    """A line for each element that holds text, with all that is inside it. Attribute values count as text."""
    waiting = [root]
    while waiting:
        element = waiting.pop()
        holds_text = any(text and text.strip() for text in (element.text, *(child.tail for child in element)))
        if holds_text:
            yield [" ".join(" ".join(map(str, element.itertext())).split())]
        else:
            waiting += reversed(element)
        described = element.iter() if holds_text else [element]
        yield [str(value) for each in described for name, value in each.items() if "{" not in name]
