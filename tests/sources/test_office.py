import struct

import pytest

from ontolens.sources.document import Unreadable
from tests.sources import compound_samples as old
from tests.sources import samples
from tests.sources.samples import AUTHOR, DATE, TITLE, pages_of, read, read_one


def read_described(folder, name, content):
    document = read_one(folder, name, content)
    assert (document.title, document.author, document.date) == (TITLE, AUTHOR, DATE)
    return document


@pytest.mark.parametrize("name", ["a.docx", "a.DOC", "a.zip", "a.docx.bak"])
def test_docx_with_a_text_box_header_footnote_and_table(tmp_path, name):
    document = read_described(tmp_path, name, samples.docx())
    assert sorted(document.text.split()) == ["Cavitation", "boxed", "heading", "left", "noted", "right"]
    assert document.kind == "Word"


def test_doc(tmp_path):
    assert read_described(tmp_path, "a.doc", old.doc("Café\rSecond\r")).text == "Café\nSecond"


def test_damaged_properties_do_not_cost_the_text(tmp_path):
    title_type_and_length = struct.pack("<II", 30, 16)
    endless_list = struct.pack("<II", 0x1000, 0xFFFFFFFF)
    content = old.doc("Text\r").replace(title_type_and_length, endless_list)
    assert read_one(tmp_path, "a.doc", content).text == "Text"


def test_pptx_slides_and_speaker_notes(tmp_path):
    document = read_described(tmp_path, "a.pptx", samples.pptx("Opening", "", "Closing", notes="Smile"))
    assert pages_of(document) == {"slide 1": "Opening\nSmile", "slide 3": "Closing"}


def test_xlsx_with_numbers_inline_strings_and_comments(tmp_path):
    document = read_described(tmp_path, "a.xlsx", samples.xlsx())
    assert pages_of(document) == {
        "sheet Costs": "impeller\t4711\t0.3",
        "sheet Parts": "gasket",
        "notes": "overdue",
    }


def test_xls(tmp_path):
    document = read_described(tmp_path, "a.xls", old.xls("Costs", "impeller", 4711))
    assert pages_of(document) == {"sheet Costs": "impeller\t4711"}


def test_odt(tmp_path):
    body = """<office:text><text:tracked-changes><text:p>deleted</text:p></text:tracked-changes>
    <text:h>Cavi<text:span>tation</text:span></text:h><text:p>one<text:s/>two<text:note>
    <text:p>noted</text:p></text:note></text:p></office:text>"""
    document = read_described(tmp_path, "a.odt", samples.open_document(body))
    assert document.text == "Cavitation\none two\nnoted\nfooter"


def test_ods(tmp_path):
    body = """<office:spreadsheet><table:table table:name="Costs"><table:table-row>
    <table:table-cell><text:p>seal</text:p></table:table-cell><table:table-cell><text:p>15 €</text:p>
    </table:table-cell></table:table-row><table:table-row table:number-rows-repeated="1048575">
    <table:table-cell table:number-columns-repeated="16384"/></table:table-row>
    </table:table></office:spreadsheet>"""
    assert pages_of(read_described(tmp_path, "a.ods", samples.open_document(body))) == {
        "sheet Costs": "seal\t15 €"
    }


def test_odp(tmp_path):
    slides = "".join(f"<draw:page><text:p>{text}</text:p></draw:page>" for text in ("Opening", "Closing"))
    content = samples.open_document(f"<office:presentation>{slides}</office:presentation>")
    assert pages_of(read_described(tmp_path, "a.odp", content)) == {
        "slide 1": "Opening",
        "slide 2": "Closing",
    }


def test_epub_follows_its_spine(tmp_path):
    document = read_described(tmp_path, "a.epub", samples.epub("First", "Second"))
    assert pages_of(document) == {"section 1": "First", "section 2": "Second"}


def test_locked_files(tmp_path):
    locked = [Unreadable("needs a password")]
    assert (
        read(tmp_path, "a.docx", old.compound({"EncryptionInfo": b"x", "EncryptedPackage": b"x"})) == locked
    )
    assert read(tmp_path, "a.odt", samples.open_document("", manifest="<encryption-data/>")) == locked
    rights = {"META-INF/encryption.xml": '<e><CipherReference URI="book/part%200.xhtml"/></e>'}
    assert read(tmp_path, "a.epub", samples.epub("x", extra=rights)) == [
        Unreadable("is copy-protected (DRM)")
    ]
