"""Builds small files of each format from their specifications."""

import datetime
import io
import struct
import zipfile
import zlib
from email.message import EmailMessage

import pypdfium2

from ontolens.sources.document import Document
from ontolens.sources.reading import read_file

TITLE, AUTHOR, DATE = "Pump survey", "Field Office", datetime.date(2021, 3, 4)
DUBLIN_CORE = (
    '<meta xmlns:dc="http://purl.org/dc/elements/1.1/">'
    f"<dc:title>{TITLE}</dc:title><dc:creator>{AUTHOR}</dc:creator><dc:date>{DATE}T10:00:00Z</dc:date></meta>"
)
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main" '
    f'xmlns:v="urn:schemas-microsoft-com:vml" xmlns:r="{_RELATIONS}"'
)


def read(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return list(read_file(path))


def read_one(folder, name, content):
    [item] = read(folder, name, content)
    assert isinstance(item, Document), item
    return item


def pages_of(document):
    ends = [page.start for page in document.pages[1:]] + [len(document.text)]
    return {
        page.label: document.text[page.start : end].strip()
        for page, end in zip(document.pages, ends, strict=True)
    }


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def pdf(*pages, title=TITLE, comment="", locked=False):
    """A page is its lines of text, or a picture from `picture_of`. The character \\x01 is the fl ligature."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/fl]>>>>",
        f"<</Title({title})/Author({AUTHOR})/CreationDate(D:{DATE:%Y%m%d}120000Z)>>".encode(),
        b"<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>" % (b"11" * 32, b"22" * 32),
    ]

    def add(dictionary, stream=None):
        length = b"" if stream is None else b"/Length %d" % len(stream)
        content = b"" if stream is None else b"stream\n%s\nendstream" % stream
        objects.append(b"<<%s%s>>%s" % (dictionary, length, content))
        return b"%d 0 R" % len(objects)

    kids = []
    for page in pages:
        if isinstance(page, tuple):
            width, height, pixels = page
            image = b"/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8" % (
                width,
                height,
            )
            resources = b"/XObject<</I %s>>" % add(image, pixels)
            drawing = b"400 0 0 200 0 0 cm /I Do"
        else:
            resources = b"/Font<</F 3 0 R>>"
            drawing = b"BT /F 14 Tf 18 TL 20 180 Td %s ET" % b"".join(
                b"(%s)'" % line.encode() for line in page
            )
        note = b"/Annots[<</Subtype/Text/Rect[0 0 9 9]/Contents(%s)>>]" % comment.encode() if comment else b""
        layout = b"/Type/Page/Parent 2 0 R/MediaBox[0 0 400 200]/Resources<<%s>>%s" % (resources, note)
        kids.append(add(layout + b"/Contents " + add(b"", drawing)))
    objects[1] = b"<</Type/Pages/Kids[%s]/Count %d>>" % (b" ".join(kids), len(kids))
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, content in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, content)
    lock = b"/Encrypt 5 0 R/ID[<00><00>]" if locked else b""
    trailer = b"trailer<</Size %d/Root 1 0 R/Info 4 0 R%s>>\n" % (len(objects) + 1, lock)
    return data + table + trailer + b"startxref\n%d\n%%%%EOF" % len(data)


def picture_of(line):
    with pypdfium2.PdfDocument(pdf([line])) as document:
        bitmap = document[0].render(scale=3, grayscale=True)
        return bitmap.stride, bitmap.height, bytes(bitmap.buffer)


def png(picture):
    width, height, pixels = picture
    rows = b"".join(b"\0" + pixels[start : start + width] for start in range(0, len(pixels), width))
    chunks = [b"IHDR" + struct.pack(">IIB4x", width, height, 8), b"IDAT" + zlib.compress(rows), b"IEND"]
    framed = (
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def _element(name, content):
    return f"<{name} {_NAMESPACES}>{content}</{name}>"


def _links(*targets):
    links = "".join(
        f'<Relationship Id="r{number}" Type="{_RELATIONS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets, 1)
    )
    namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
    return f'<Relationships xmlns="{namespace}">{links}</Relationships>'


def _package(main, main_type, parts):
    types = (
        '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">'
        f'<Default Extension="xml" ContentType="application/xml"/><Override PartName="/{main}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.{main_type}.main+xml"/></Types>'
    )
    common = {"_rels/.rels": _links(("officeDocument", main)), "docProps/core.xml": DUBLIN_CORE}
    return zipped({"[Content_Types].xml": types, **common, **parts})


def docx():
    def paragraph(text):
        return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"

    body = (
        '<w:p><w:r><w:t>Cavi</w:t></w:r><w:r><w:t>tation</w:t><w:footnoteReference w:id="1"/></w:r></w:p>'
        f"<w:p><w:r><w:pict><v:shape><v:textbox><w:txbxContent>{paragraph('boxed')}</w:txbxContent>"
        "</v:textbox></v:shape></w:pict></w:r></w:p>"
        f"<w:tbl><w:tr><w:tc>{paragraph('left')}</w:tc><w:tc>{paragraph('right')}</w:tc></w:tr></w:tbl>"
        '<w:sectPr><w:headerReference w:type="default" r:id="r1"/></w:sectPr>'
    )
    parts = {
        "word/document.xml": _element("w:document", f"<w:body>{body}</w:body>"),
        "word/_rels/document.xml.rels": _links(("header", "header1.xml"), ("footnotes", "footnotes.xml")),
        "word/header1.xml": _element("w:hdr", paragraph("heading")),
        "word/footnotes.xml": _element(
            "w:footnotes", f'<w:footnote w:id="1">{paragraph("noted")}</w:footnote>'
        ),
    }
    return _package("word/document.xml", "wordprocessingml.document", parts)


def pptx(*slides, notes):
    def sheet(name, text):
        shape = (
            '<p:sp><p:nvSpPr><p:cNvPr id="2" name="Shape"/><p:nvPr><p:ph type="body"/></p:nvPr></p:nvSpPr>'
            f"<p:txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></p:txBody></p:sp>"
        )
        return _element(name, f"<p:cSld><p:spTree>{shape}</p:spTree></p:cSld>")

    numbers = range(1, len(slides) + 1)
    order = "".join(f'<p:sldId id="{255 + number}" r:id="r{number}"/>' for number in numbers)
    parts = {
        "ppt/presentation.xml": _element("p:presentation", f"<p:sldIdLst>{order}</p:sldIdLst>"),
        "ppt/_rels/presentation.xml.rels": _links(*(("slide", f"slides/slide{n}.xml") for n in numbers)),
        "ppt/slides/_rels/slide1.xml.rels": _links(("notesSlide", "../notesSlides/notesSlide1.xml")),
        "ppt/notesSlides/notesSlide1.xml": sheet("p:notes", notes),
        **{f"ppt/slides/slide{n}.xml": sheet("p:sld", slides[n - 1]) for n in numbers},
    }
    return _package("ppt/presentation.xml", "presentationml.presentation", parts)


def xlsx():
    def sheet(cells):
        return _element("worksheet", f'<sheetData><row r="1">{cells}</row></sheetData>')

    names = '<sheet name="Costs" sheetId="1" r:id="r1"/><sheet name="Parts" sheetId="2" r:id="r2"/>'
    parts = {
        "xl/workbook.xml": _element("workbook", f"<sheets>{names}</sheets>"),
        "xl/_rels/workbook.xml.rels": _links(
            ("worksheet", "worksheets/sheet1.xml"),
            ("worksheet", "worksheets/sheet2.xml"),
            ("sharedStrings", "sharedStrings.xml"),
        ),
        "xl/sharedStrings.xml": _element("sst", "<si><t>gasket</t></si>"),
        "xl/worksheets/sheet1.xml": sheet(
            '<c r="A1" t="inlineStr"><is><t>impeller</t></is></c><c r="B1"><v>4711</v></c>'
            '<c r="D1"><v>0.30000000000000004</v></c>'
        ),
        "xl/worksheets/sheet2.xml": sheet('<c r="A1" t="s"><v>0</v></c>'),
        "xl/comments1.xml": _element("comments", "<comment><text><r><t>overdue</t></r></text></comment>"),
    }
    return _package("xl/workbook.xml", "spreadsheetml.sheet", parts)


def open_document(body, manifest=""):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "text", "table", "draw", "style"))
    footer = "<style:master-page><style:footer><text:p>footer</text:p></style:footer></style:master-page>"
    return zipped(
        {
            "META-INF/manifest.xml": f"<manifest>{manifest}</manifest>",
            "meta.xml": DUBLIN_CORE,
            "styles.xml": f"<styles {spaces}>{footer}</styles>",
            "content.xml": f"<content {spaces}><office:body>{body}</office:body></content>",
        }
    )


def epub(*chapters, extra=None):
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="part%20{n}.xhtml"/>' for n in reversed(numbers))
    spine = "<spine>" + "".join(f'<itemref idref="c{n}"/>' for n in numbers) + "</spine>"
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="book/book.opf"/></container>',
            "book/book.opf": f"<package>{DUBLIN_CORE}<manifest>{items}</manifest>{spine}</package>",
            **{
                f"book/part {n}.xhtml": f"<html><head><title/></head><p>{chapters[n]}</p></html>"
                for n in numbers
            },
            **(extra or {}),
        }
    )


def mail(body="The seal leaks.", subject=TITLE, attachments=()):
    message = EmailMessage()
    message["From"], message["To"] = f"{AUTHOR} <field@example.org>", "stores@example.org"
    message["Subject"], message["Date"] = subject, "Thu, 04 Mar 2021 10:00:00 +0000"
    message.set_content(body)
    for name, data in attachments:
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    return message
