"""Chooses a file's reader: by its content where that tells, and otherwise by its extension."""

import functools
import importlib
import re
from typing import NamedTuple

from ontolens.sources import limits, reasons
from ontolens.sources.readers import Reader, Stream
from ontolens.sources.reasons import RefusedError


class Format(NamedTuple):
    reader: str
    """Its module and function under `readers`. Named, so that a library is imported only when needed."""
    size_limit: int


TEXT = Format("text.read_text", limits.TEXT_BYTES)
CSV = Format("text.read_csv", limits.TEXT_BYTES)
MARKDOWN = Format("markdown.read_markdown", limits.TEXT_BYTES)
HTML = Format("html.read_html", limits.TEXT_BYTES)
XML = Format("xml.read_xml", limits.TEXT_BYTES)
JSON_LINES = Format("json_lines.read_json_lines", limits.COLLECTION_BYTES)
PDF = Format("pdf.read_pdf", limits.FILE_BYTES)
RTF = Format("rtf.read_rtf", limits.FILE_BYTES)
IMAGE = Format("ocr.read_image", limits.FILE_BYTES)
MAIL = Format("mail.read_mail", limits.FILE_BYTES)
MAILBOX = Format("mail.read_mailbox", limits.COLLECTION_BYTES)
ZIP = Format("containers.read_zip", limits.COLLECTION_BYTES)
PACKAGE = Format("containers.read_package", limits.FILE_BYTES)
COMPOUND = Format("containers.read_compound", limits.FILE_BYTES)

_BY_SUFFIX = {
    suffix: chosen
    for chosen, suffixes in {
        TEXT: "txt text log rst adoc org tex bib json yaml yml srt vtt ics vcf",
        CSV: "csv tsv tab",
        MARKDOWN: "md markdown mdown mkd",
        HTML: "html htm xhtml shtml",
        XML: "xml fodt fods fodp",
        JSON_LINES: "jsonl ndjson",
        PDF: "pdf",
        RTF: "rtf",
        IMAGE: "png jpg jpeg tif tiff gif bmp webp",
        MAIL: "eml mht mhtml",
        MAILBOX: "mbox mbx",
        ZIP: "zip",
        PACKAGE: "docx docm dotx pptx pptm ppsx potx xlsx xlsm xlsb xltx odt ott ods ots odp otp odg epub",
        COMPOUND: "doc dot ppt pps xls xlt msg",
    }.items()
    for suffix in suffixes.split()
}

_IMAGE_SIGNATURE = (
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|II\*\0|MM\0\*|GIF8[79]a.{0,64}\0|BM.{4}\0{4}|RIFF.{4}WEBP"
)
_SIGNATURES = {
    PDF: rb"\s*%PDF-\d",
    RTF: rb"(?:\xef\xbb\xbf)?\s*\{\\rtf",
    PACKAGE: rb"PK\x03\x04|PK\x05\x06",
    COMPOUND: rb"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    IMAGE: _IMAGE_SIGNATURE,
}
_SIGNED = list(_SIGNATURES)
_SIGNATURE = re.compile(b"|".join(b"(%s)" % pattern for pattern in _SIGNATURES.values()), re.DOTALL)

MAILBOX_SEPARATOR = re.compile(rb"From \S* +\w{3},? .{0,20}\d:\d\d")

# What programs write under another format's name, or under none.
_OPENINGS = [
    (MAILBOX, MAILBOX_SEPARATOR),
    (MAIL, re.compile(rb"(?i)(mime-version|received|return-path|delivered-to|message-id):")),
    (HTML, re.compile(rb"(?is)\W*?(<[?!].*?)?<(!doctype html|html|head|body|meta|table|div|p)[\s>]")),
    (XML, re.compile(rb"\W*<\?xml")),
]
# Word and Excel open plain text under these names, so other programs export it that way.
_TEXT_IN_DISGUISE = {"": TEXT, "doc": TEXT, "rtf": TEXT, "xls": CSV}
_HEAD_BYTES = 1024


def suffix_of(name: str) -> str:
    _, dot, suffix = name.rpartition("/")[2].rpartition(".")
    return suffix.strip().lower() if dot else ""


def identify(suffix: str, stream: Stream) -> Format:
    head = stream.read(_HEAD_BYTES)
    stream.seek(0)
    if not head:
        raise RefusedError(reasons.EMPTY)
    named = _BY_SUFFIX.get(suffix)
    if match := _SIGNATURE.match(head):
        signed = _SIGNED[(match.lastindex or 0) - 1]
        return ZIP if signed is PACKAGE and named is ZIP else signed
    if named is None and suffix:
        raise RefusedError(reasons.UNSUPPORTED)
    if named is not None and named is not ZIP and named not in _SIGNATURES:
        return named
    narrow = head.replace(b"\0", b"")  # UTF-16 markup then reads as ASCII.
    for disguised, opening in _OPENINGS:
        if opening.match(narrow):
            return disguised
    if suffix in _TEXT_IN_DISGUISE:
        return _TEXT_IN_DISGUISE[suffix]
    if named is PDF or named is ZIP:  # Both may have other bytes before their signature.
        return named
    raise RefusedError(reasons.DAMAGED)


@functools.cache
def reader_of(chosen: Format) -> Reader:
    module, function = chosen.reader.split(".")
    reader: Reader = getattr(importlib.import_module(f"ontolens.sources.readers.{module}"), function)
    return reader
