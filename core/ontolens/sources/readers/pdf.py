"""PDF: each page's text, comments and form entries, OCR for scanned pages, and attached files."""

import contextlib
import ctypes
import math

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ontolens.sources import limits, reasons
from ontolens.sources.activity import note_progress
from ontolens.sources.compose import compose, numbered, parse_date, real_title
from ontolens.sources.document import Unreadable
from ontolens.sources.readers import Enclosure, Parts, Stream
from ontolens.sources.readers.ocr import ocr_command, recognise
from ontolens.sources.readers.typeset import reflow
from ontolens.sources.reasons import RefusedError

_STAMP_CHARACTERS = 100
"""A scan may carry this much real text, such as a page number or a scanner's mark."""
_OCR_SCALE = 300 / 72


def read_pdf(stream: Stream) -> Parts:
    try:
        pdf = pdfium.PdfDocument(stream.read())
    except pdfium.PdfiumError as error:
        locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise RefusedError(reasons.LOCKED if locked else reasons.DAMAGED) from None
    with contextlib.closing(pdf):
        yield from _read_pages(pdf)
        for index in range(pdf.count_attachments()):
            attachment = pdf.get_attachment(index)
            data = b""
            with contextlib.suppress(pdfium.PdfiumError):  # It is then listed as empty.
                data = bytes(attachment.get_data())
            yield Enclosure.of(attachment.get_name(), data)


def _read_pages(pdf: pdfium.PdfDocument) -> Parts:
    texts = [""] * len(pdf)
    scans, damaged = [], []
    for index in range(len(pdf)):
        note_progress()
        try:
            with contextlib.closing(pdf[index]) as page:
                text = texts[index] = page.get_textpage().get_text_range() + _annotations(page)
                if len(text) < _STAMP_CHARACTERS and _is_scan(page, text):
                    if command := ocr_command():
                        texts[index] = max(text, *recognise(command, _picture(page)), key=len)
                    else:
                        scans.append(index + 1)
        except (pdfium.PdfiumError, RefusedError):
            damaged.append(index + 1)
    title, author, created = (_property(pdf, key) for key in ("Title", "Author", "CreationDate"))
    document = compose("PDF", numbered("page", reflow(texts)), real_title(title), author, parse_date(created))
    if document.text:
        yield document
    for pages, reason in ((scans, f"is a scan; {reasons.HOW_TO_OCR}"), (damaged, reasons.DAMAGED)):
        if pages:
            whole_file = not document.text and not (scans and damaged)
            yield Unreadable(reason, "" if whole_file else _name_pages(pages))


def _property(pdf: pdfium.PdfDocument, key: str) -> str:
    try:
        return str(pdf.get_metadata_value(key))
    except UnicodeDecodeError:
        return ""


def _annotations(page: pdfium.PdfPage) -> str:
    texts = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        subtype = raw.FPDFAnnot_GetSubtype(annotation)
        if subtype not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            key = b"V" if subtype == raw.FPDF_ANNOT_WIDGET else b"Contents"
            size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
            buffer = (ctypes.c_ushort * (size // 2))()
            raw.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
            texts.append(bytes(buffer)[:-2].decode("utf-16-le", "replace"))
        raw.FPDFPage_CloseAnnot(annotation)
    return "".join(f"\n\n{text}" for text in texts if text not in ("", "Off"))


def _is_scan(page: pdfium.PdfPage, text: str) -> bool:
    if not text.strip():  # Letters may also be drawn as outlines.
        return bool(raw.FPDFPage_CountObjects(page))
    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    covered = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(covered > math.prod(page.get_size()) / 2)


def _picture(page: pdfium.PdfPage) -> bytes:
    """The page as a grey PGM image."""
    scale = min(_OCR_SCALE, math.sqrt(limits.OCR_PIXELS / math.prod(page.get_size())))
    with contextlib.closing(page.render(scale=scale, grayscale=True)) as bitmap:
        return b"P5 %d %d 255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)


def _name_pages(numbers: list[int]) -> str:
    if len(numbers) == 1:
        return f"page {numbers[0]}"
    more = f" and {len(numbers) - 5} more" if len(numbers) > 5 else ""
    return f"pages {', '.join(map(str, numbers[:5]))}{more}"
