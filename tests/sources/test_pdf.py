import io
import shutil

import pypdfium2
import pytest

from ontolens.sources.compose import real_title
from ontolens.sources.document import Unreadable
from ontolens.sources.readers.typeset import reflow
from ontolens.sources.reading import reader_abilities
from tests.sources.samples import AUTHOR, DATE, TITLE, pages_of, pdf, picture_of, png, read, read_one

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")


@pytest.fixture
def no_tesseract(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


def test_ligatures_and_broken_words_are_mended_on_their_page(tmp_path):
    content = pdf(["A work\x01ow."], [], ["An inter-", "national and long-", "term plan."])
    document = read_one(tmp_path, "a.pdf", content)
    assert pages_of(document) == {"page 1": "A workflow.", "page 3": "An international and long-term plan."}
    assert (document.kind, document.title, document.author, document.date) == ("PDF", TITLE, AUTHOR, DATE)


@pytest.mark.parametrize(
    ("typeset", "mended"),
    [
        ("the o\ufb03ce with-\nout", "the office without"),
        ("the high\ufffelevel view", "the high-level view"),
        ("the XR-\n200 and anti-\nAmerican", "the XR-200 and anti-American"),
        ("INTER-\nNATIONAL", "INTERNATIONAL"),
        ("the data-\nbase is a data-base", "the data-base is a data-base"),
        ("the back-\nprop of backprop", "the backprop of backprop"),
        ("die Bundes-\nregierung", "die Bundesregierung"),
        ("soft\xad\nware", "software"),
        (
            "Heading\nA sentence that is wrapped in\nParis ends.\nNext",
            "Heading\nA sentence that is wrapped in Paris ends.\nNext",
        ),
        ("我们明天" * 6 + "在北\n京开会", "我们明天" * 6 + "在北京开会"),
    ],
)
def test_reflow(typeset, mended):
    assert reflow([typeset]) == [mended]


@pytest.mark.parametrize(
    "title", ["Microsoft Word - x.doc", "Untitled", "untitled-1", "Slide 1", "a.dvi", " - "]
)
def test_placeholder_titles_are_dropped(tmp_path, title):
    assert read_one(tmp_path, "a.pdf", pdf(["Text"], title=title)).title == ""


@pytest.mark.parametrize("title", ["Untitled works of 1950", "Document retrieval", "1984", "Node.js"])
def test_real_titles_are_kept(title):
    assert real_title(title) == title


def test_comments_are_text(tmp_path):
    assert read_one(tmp_path, "a.pdf", pdf(["Text."], comment="Check this")).text == "Text.\nCheck this"


def test_attached_files_are_read(tmp_path):
    saved = io.BytesIO()
    with pypdfium2.PdfDocument(pdf(["Cover"])) as portfolio:
        portfolio.new_attachment("a.txt")
        portfolio.new_attachment("b.txt").set_data(b"Inside")
        portfolio.save(saved)
    cover, empty, attached = read(tmp_path, "a.pdf", saved.getvalue())
    assert (cover.text, attached.text, attached.member) == ("Cover", "Inside", "b.txt")
    assert empty == Unreadable("is empty", "a.txt")


def test_a_locked_pdf(tmp_path):
    assert read(tmp_path, "a.pdf", pdf(["Text"], locked=True)) == [Unreadable("needs a password")]


@pytest.mark.usefixtures("no_tesseract")
def test_scans_are_listed_with_how_to_read_them(tmp_path):
    picture = picture_of("Budget approved")
    for name, content in {"a.pdf": pdf(picture), "a.png": png(picture)}.items():
        [item] = read(tmp_path, name, content)
        assert "scan; install Tesseract" in item.reason
        assert item.member == ""
    document, scan = read(tmp_path, "mixed.pdf", pdf(["Cover"], picture))
    assert (document.text, scan.member) == ("Cover", "page 2")


@needs_tesseract
def test_scans_are_read_with_tesseract(tmp_path):
    picture = picture_of("Budget approved")
    document = read_one(tmp_path, "a.pdf", pdf(["Cover"], picture))
    assert pages_of(document) == {"page 1": "Cover", "page 2": "Budget approved"}
    assert read_one(tmp_path, "a.png", png(picture)).text == "Budget approved"


def test_a_list_of_paths_named_as_an_image_never_reaches_tesseract(tmp_path):
    (tmp_path / "other.png").write_bytes(png(picture_of("Secret")))
    assert read(tmp_path, "a.png", f"{tmp_path / 'other.png'}\n") == [Unreadable("is damaged or incomplete")]


@needs_tesseract
def test_abilities_change_with_tesseract(request):
    installed = reader_abilities()
    assert reader_abilities() == installed
    request.getfixturevalue("no_tesseract")
    assert reader_abilities() != installed
