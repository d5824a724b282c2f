"""A PDF's real pages, and the marks on them."""

import io

import numpy as np
import pypdfium2
import pytest

from ontolens.errors import SourceError
from ontolens.sources.page_images import render_page
from tests.sources.samples import pdf, read_one


def ink(page):
    lines = np.frombuffer(page.pixels, np.uint8).reshape(page.height, page.stride)
    return lines[:, : 3 * page.width : 3] < 128


@pytest.mark.parametrize("rotation", [0, 90, 180])
def test_a_mark_covers_the_ink_of_its_own_word(tmp_path, rotation):
    def render(name, lines):
        with pypdfium2.PdfDocument(pdf(lines)) as document:
            document[0].set_rotation(rotation)
            document.save(saved := io.BytesIO())
        text = read_one(tmp_path, name, saved.getvalue()).text
        start = text.find("a pump") + 2
        return render_page(str(tmp_path / name), 1, 600, text, [(start, start + 4)])

    whole = render("whole.pdf", ["pump and pumps", "a pump"])
    ys, xs = (ink(whole) & ~ink(render("less.pdf", ["pump and pumps", "a"]))).nonzero()
    ((box,),) = whole.marks
    assert box == pytest.approx((xs.min(), ys.min(), xs.max(), ys.max()), abs=4)


def test_a_ligature_and_a_broken_word_are_marked(tmp_path):
    (tmp_path / "a.pdf").write_bytes(pdf(["work\x01ow is inter-", "national"]))
    page = render_page(
        str(tmp_path / "a.pdf"), 1, 400, "workflow is international note", [(0, 8), (12, 25), (26, 30)]
    )
    assert [len({top // 10 for _, top, _, _ in mark}) for mark in page.marks] == [1, 2, 0]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF torn", "can't be drawn"), (pdf(["one"]), "no page 2")]
)
def test_a_page_that_cannot_be_drawn_says_why(tmp_path, content, cause):
    (tmp_path / "a.pdf").write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        render_page(str(tmp_path / "a.pdf"), 2, 400)


def test_the_preview_steps_through_the_real_pages_of_a_long_pdf(user, sources):
    pages = [["zinc plate" if number in (3, 1000) else "filler"] for number in range(1, 1001)]
    (sources[1] / "long.pdf").write_bytes(pdf(*pages))
    user.search("zinc")
    user.wait(user.titles)
    user.press("Ctrl+2")
    user.settle()
    preview = user.page.details.preview
    assert (preview.pdf.name.text(), len(preview.pdf.sheet.current)) == ("Page 3 of 1,000", 1)
    user.click("Next match")
    assert (preview.pdf.name.text(), len(preview.pdf.sheet.current)) == ("Page 1,000 of 1,000", 1)
    user.click("‹ Earlier")
    assert (preview.pdf.name.text(), preview.pdf.sheet.marks) == ("Page 999 of 1,000", [])
    width = preview.pdf.sheet.width()
    user.click("Zoom in")
    assert preview.pdf.sheet.width() == pytest.approx(2 * width, abs=2)

    sources[1].rename(sources[1].with_name("away"))
    user.click("Later")
    assert "is not there" in user.words(preview)
    user.click("Show the text")
    assert preview.text.isVisible()
    assert "zinc plate" in preview.text.toPlainText()
