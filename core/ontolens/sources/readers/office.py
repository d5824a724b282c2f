"""Word, PowerPoint and Excel, in both their ZIP and their older OLE forms."""

import contextlib
import datetime
import re
import struct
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
_CODE_PAGE, _TITLE, _AUTHOR, _CREATED = 1, 2, 4, 12
_CODECS = {1200: "utf-16-le", 10000: "mac-roman"}


def package_properties(archive: zipfile.ZipFile) -> Properties:
    with contextlib.suppress(KeyError, SyntaxError):  # The text is worth having without them.
        return dublin_core(parse(archive.read("docProps/core.xml")))
    return Properties()


def compound_properties(compound: "olefile.OleFileIO[Any]") -> Properties:
    with contextlib.suppress(OSError, LookupError, OverflowError, struct.error):
        return _summary(compound.openstream("\x05SummaryInformation").read())
    return Properties()


def _summary(data: bytes) -> Properties:
    """Reads a property set (MS-OLEPS). olefile's own parser can loop for minutes on a damaged one."""
    section = data[int.from_bytes(data[44:48], "little") :]
    [count] = struct.unpack_from("<I", section, 4)
    # A value follows four bytes that give its type.
    starts = {number: offset + 4 for number, offset in struct.iter_unpack("<II", section[8 : 8 + 8 * count])}

    def integer(number: int, size: int) -> int:
        return int.from_bytes(section[starts[number] :][:size], "little") if number in starts else 0

    def text(number: int) -> str:
        code_page = integer(_CODE_PAGE, 2) or 1252
        encoded = section[starts.get(number, 0) + 4 :][: integer(number, 4)]
        return encoded.decode(_CODECS.get(code_page, f"cp{code_page}"), "replace").partition("\0")[0]

    created = datetime.datetime(1601, 1, 1) + datetime.timedelta(microseconds=integer(_CREATED, 8) // 10)
    return Properties(real_title(text(_TITLE)), text(_AUTHOR), real_date(created))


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
