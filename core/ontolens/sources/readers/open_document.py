"""OpenDocument texts, presentations, drawings and spreadsheets."""

import zipfile

from ontolens.sources import reasons
from ontolens.sources.compose import compose, numbered
from ontolens.sources.document import Document
from ontolens.sources.readers.text import table_text
from ontolens.sources.readers.xml import (
    PARAGRAPH,
    Element,
    Properties,
    dublin_core,
    local_name,
    marked_up_text,
    parse,
)
from ontolens.sources.reasons import RefusedError

_SEPARATORS = {
    **dict.fromkeys(("p", "h", "line-break", "note", "annotation", "title", "desc"), PARAGRAPH),
    **dict.fromkeys(("s", "tab", "creator", "date"), " "),
}


def open_document(archive: zipfile.ZipFile) -> Document:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise RefusedError(reasons.LOCKED)
    names = archive.namelist()
    properties = dublin_core(parse(archive.read("meta.xml"))) if "meta.xml" in names else Properties()
    body = parse(archive.read("content.xml")).findall("{*}body/*")[-1]
    for deleted in body.findall("{*}tracked-changes"):
        body.remove(deleted)
    if local_name(body) == "spreadsheet":
        sheets = ((f"sheet {_name(sheet)}", _sheet_text(sheet)) for sheet in body.iterfind("{*}table"))
        return compose("OpenDocument", sheets, *properties)
    if slides := body.findall("{*}page"):
        return compose("OpenDocument", numbered("slide", map(_text, slides)), *properties)
    margins = parse(archive.read("styles.xml")).findall(".//{*}master-page") if "styles.xml" in names else []
    return compose("OpenDocument", "\n".join(map(_text, [body, *margins])), *properties)


def _text(element: Element) -> str:
    return marked_up_text(element, _SEPARATORS)


def _name(sheet: Element) -> str:
    return next((str(value) for key, value in sheet.items() if str(key).endswith("}name")), "")


def _sheet_text(sheet: Element) -> str:
    """Cells as they are shown. A run of equal cells is stored once, and stays so."""
    return table_text(map(_text, row) for row in sheet.iter("{*}table-row"))
