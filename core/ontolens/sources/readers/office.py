"""Word, PowerPoint and Excel, in both their ZIP and their older OLE forms."""

import contextlib
import re
import zipfile
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Literal

from ontolens.sources import reasons
from ontolens.sources.compose import compose, numbered, real_date, real_title
from ontolens.sources.document import Document
from ontolens.sources.readers import Stream
from ontolens.sources.readers.text import table_text
from ontolens.sources.readers.xml import PARAGRAPH, Properties, dublin_core, marked_up_text, parse
from ontolens.sources.reasons import RefusedError

if TYPE_CHECKING:
    import office_oxide
    import olefile

_SHEET_NOTES = re.compile(r"xl/(comments/?\w*|drawings/drawing\d*)\.xml")
_CODE_PAGES = {1200: "utf-16-le", 10000: "mac-roman"}


def package_properties(archive: zipfile.ZipFile) -> Properties:
    with contextlib.suppress(KeyError, SyntaxError):  # The text is worth having without them.
        return dublin_core(parse(archive.read("docProps/core.xml")))
    return Properties()


def compound_properties(compound: "olefile.OleFileIO[Any]") -> Properties:
    with contextlib.suppress(Exception):
        stated: Any = compound.get_metadata()
        code_page = (stated.codepage or 1252) & 0xFFFF
        title, author = (
            value.decode(_CODE_PAGES.get(code_page, f"cp{code_page}")) if isinstance(value, bytes) else value
            for value in (stated.title or "", stated.author or "")
        )
        return Properties(real_title(title), str(author), real_date(stated.create_time))
    return Properties()


def word_document(stream: Stream, form: Literal["doc", "docx"], properties: Properties) -> Document:
    return compose("Word", _open(stream, form).plain_text(), *properties)


def presentation(stream: Stream, form: Literal["ppt", "pptx"], properties: Properties) -> Document:
    slides = _open(stream, form).to_ir()["sections"]
    texts = (table_text([line] for line in "".join(_words(slide)).split("\n")) for slide in slides)
    return compose("PowerPoint", numbered("slide", texts), *properties)


def workbook(stream: Stream, properties: Properties, notes: str = "") -> Document:
    import python_calamine

    stream.seek(0)
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(stream)
    except python_calamine.PasswordError:
        raise RefusedError(reasons.LOCKED) from None

    def sheets() -> Iterator[tuple[str, str]]:
        for name in book.sheet_names:
            rows = book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            yield f"sheet {name}", table_text(map(_cell_text, row) for row in rows)
        yield "notes", notes

    return compose("Excel", sheets(), *properties)


def sheet_notes(archive: zipfile.ZipFile) -> str:
    """A workbook's comments and text boxes, which lie outside its cells."""
    parts = (parse(archive.read(name)) for name in archive.namelist() if _SHEET_NOTES.fullmatch(name))
    paragraphs = (paragraph for part in parts for paragraph in part.iter("{*}comment", "{*}p"))
    return "\n".join(marked_up_text(paragraph, {"br": PARAGRAPH}) for paragraph in paragraphs)


def _open(stream: Stream, form: Literal["doc", "docx", "ppt", "pptx"]) -> "office_oxide.Document":
    import office_oxide

    stream.seek(0)
    try:
        return office_oxide.Document.from_bytes(stream.read(), form)
    except office_oxide.OfficeOxideError as error:
        raise RefusedError(reasons.LOCKED if "password" in str(error) else reasons.DAMAGED) from None


def _words(node: object) -> Iterator[str]:
    """The text in office-oxide's tree, where every node but a run of text ends a line."""
    if isinstance(node, list):
        for child in node:
            yield from _words(child)
    elif isinstance(node, dict) and node.get("type") == "text":
        yield node["text"]
    elif isinstance(node, dict):
        yield "\n"
        for value in node.values():
            yield from _words(value)
        yield "\n"


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # As many digits as a spreadsheet shows, and 42 rather than 42.0.
    return str(value)
