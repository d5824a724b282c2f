import random

import pytest
from PySide6.QtGui import QTextDocumentFragment

from ontolens.results import Highlight, Preview
from ontolens_desktop.models.passages import PART_LENGTH, Passages
from ontolens_desktop.views.preview import PreviewPage
from ontolens_desktop.widgets.text import tooltip


def preview_of(text, word, pages=()):
    starts = [place for place in range(len(text)) if text.startswith(word, place)]
    highlights = tuple(Highlight(start, start + len(word), None, True) for start in starts)
    return Preview("id", "Title", "path", "place", "Text", "", None, text, tuple(pages), highlights)


@pytest.fixture
def page(qtbot):
    page = PreviewPage()
    qtbot.addWidget(page)
    page.show()
    return page


def current_match(page):
    (selection,) = page.text.extraSelections()
    return selection.cursor.selectedText()


@pytest.mark.parametrize("before", ["😀😀😀 ", "one\r\ntwo\r\n", "<b>bold</b> &amp; "])
def test_exactly_the_word_is_marked(page, before):
    page.show_passages(Passages(preview_of(before + "budget approved", "budget")))
    assert current_match(page) == "budget"
    assert page.text.toPlainText() == before.replace("\r", "") + "budget approved"


def test_steps_through_a_thousand_pages_laying_out_only_a_few(page):
    sheets = [
        "filler " * 300 + ("budget\n" if number in (2, 499, 999) else "other \n") for number in range(1000)
    ]
    pages = [(number * len(sheets[0]), f"page {number + 1}") for number in range(1000)]
    page.show_passages(Passages(preview_of("".join(sheets), "budget", pages)))
    seen = []
    for _ in range(4):
        seen.append(page.position.text())
        assert current_match(page) == "budget"
        assert page.text.document().characterCount() < 1.1 * PART_LENGTH
        page.next.click()
    assert seen == ["Match 1 of 3 · page 3", "Match 2 of 3 · page 500", "Match 3 of 3 · page 1000", seen[0]]
    assert "PAGE 500\n" in page.text.toPlainText()
    page.later.click()
    assert "PAGE 500\n" not in page.text.toPlainText()


def test_parts_hold_all_of_the_text_and_split_no_highlight():
    for seed in range(10):
        chance = random.Random(seed)
        text = "".join(chance.choices(["heat pump", "x", chance.choice(["\n", " ", "y"])], k=9000))
        passages = Passages(preview_of(text, "heat pump"))
        runs = [run for part in passages.parts for run in passages.runs(part)]
        assert len(passages.parts) > 1
        assert "".join(run.text for run in runs) == text
        assert sum(run.highlight is not None for run in runs) == text.count("heat pump")


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", 'Zürich, "draft"', "<img src='x'> &amp;"])
def test_a_tooltip_shows_text_as_typed(name):
    assert QTextDocumentFragment.fromHtml(tooltip(name)).toPlainText() == name
