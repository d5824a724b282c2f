"""Asking, steering, and working with results."""

import json

import pytest
from PySide6.QtCore import QObject, Qt, QUrl, Slot
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu

from ontolens import Library
from ontolens_desktop.views.interpretations import InterpretationsDialog
from ontolens_desktop.views.syntax_help import SYNTAX
from tests.desktop.driver import ONTOLOGY


def test_completion_names_the_class(user, qtbot):
    box = user.page.box
    user.press("Ctrl+L")
    qtbot.keyClicks(box, "salt Caly")
    user.settle()
    assert box.popup.model().index(0, 0).data() == "Calypso · ship"
    qtbot.keyClick(box.popup, Qt.Key.Key_Down)
    qtbot.keyClick(box.popup, Qt.Key.Key_Return)
    assert box.text() == "salt Calypso "


def test_a_chip_offers_other_senses_and_the_plain_word(user):
    user.search("Norvik")
    user.pick(user.button("Norvik · yard").menu(), "Norvik · town")
    user.pick(user.button("Norvik · town").menu(), "Treat")
    assert user.space.search.result.concepts == ()
    user.click("Undo: “Norvik” as a word")
    assert user.button("Norvik · yard")


def test_names_are_shown_as_typed(user):
    user.search("Calypso")
    assert "<b>Keel</b> & Sons" not in user.words()
    user.search("<b>Keel</b> & Sons")
    assert user.button("<b>Keel</b> && Sons · yard")
    title = user.page.cards.cards[0].title
    assert "<b>Keel</b> & Sons" in title.text()
    assert "&lt;b&gt;Keel" in title.toolTip()


def test_only_this_and_not_this_rerank(user):
    user.search("Norvik ship")
    assert user.titles()[:2] == ["Boreas", "Aurora"]
    user.click("Not this", user.page.cards.cards[0])
    assert "built by" not in user.words(user.page.cards)
    assert user.titles()[0] not in ("Boreas", "Aurora")
    user.click("Undo: Not")

    user.press("Ctrl+Shift+G")
    assert user.page.cards.isHidden()
    user.click("1 more interpretation")
    (dialog,) = user.shown(InterpretationsDialog)
    (repaired,) = dialog.list.findItems("repaired by", Qt.MatchFlag.MatchContains)
    dialog.list.setCurrentItem(repaired)
    assert "Dorado" in dialog.fillers.text()
    user.click("Only this", dialog)
    assert user.titles()[0] == "Dorado"
    user.search("Norvik")
    assert user.space.search.options.only == ""


def test_a_card_opens_large_and_exports(user, tmp_path):
    user.search("Norvik ship")
    user.click("Open large", user.page.cards.cards[1])
    (dialog,) = user.shown(InterpretationsDialog)
    assert dialog.title.text() == user.page.cards.cards[1].title.text()
    user.click("Export as SVG")
    user.answer_file_dialog(tmp_path / "reading")
    assert "Norvik" in (tmp_path / "reading.svg").read_text(encoding="utf-8")


def test_sliders_rerank_and_the_why_panel_adds_up(user):
    user.search("Norvik ship")
    user.click("Tune")
    tuning, why = user.page.tuning, user.page.details.why
    assert "Group 1" in user.page.results.hits.heading(0)
    user.click("Show the details")
    for ranker in ("auto", "scrd"):
        user.page.ranker.setCurrentIndex(user.page.ranker.findData(ranker))
        user.settle()
        total, *rest = why.relevance.lines
        for depth in (1, 2) if ranker == "auto" else (1,):
            assert sum(line.part.value for line in rest if line.depth == depth) == pytest.approx(
                total.part.value
            )
    tuning.delta.setValue(0)
    tuning.groups.setValue(1)
    user.settle()
    hits = user.space.search.result.hits
    assert all(hit.relevance == pytest.approx(hit.concept_score) and hit.group == 1 for hit in hits)
    moved = next(hit for hit in hits if hit.moved > 0)
    user.select(moved.title)
    assert f"Importance moved it up {moved.moved} place" in why.sentence.text()
    user.click("Reset")
    assert tuning.delta.value() in (57, 58)


def test_a_facet_narrows_until_it_is_undone(user):
    user.search("timber")
    assert len(user.titles()) == 2
    user.click("Markdown 1", user.space.sidebar)
    assert user.titles() == ["Aurora"]
    user.click("Undo: Type: Markdown")
    assert len(user.titles()) == 2


def test_dead_ends_offer_a_way_out(user):
    user.search("gravle")
    assert "No results" in user.words()
    user.click("gravel", user.page.notices)
    assert user.titles() == ["Boreas"]
    user.search('"gravel salt"')
    user.click("Search as plain words")
    assert sorted(user.titles()) == ["Boreas", "Calypso"]
    user.search("word " * 300_000)
    assert user.space.search.refusal in user.words(user.page.notices) != ""


def test_every_example_of_the_syntax_help_is_accepted(user):
    user.press("F1")
    for example in SYNTAX:
        assert example in user.words()
        user.search(example)
        assert user.space.search.refusal == ""


def test_a_match_after_emoji_is_marked_exactly(user):
    user.search("budget")
    user.press("F3")
    user.settle()
    (selection,) = user.page.details.preview.text.extraSelections()
    assert selection.cursor.selectedText() == "budget"


def test_own_work_is_there_after_a_restart(user, start, qtbot):
    user.search("gravel")
    user.press("Return")
    user.press("Ctrl+S")
    user.click("Star", user.page.details)
    assert user.button("Starred 1")
    user.pick(user.button("More", user.page.details).menu(), "Write a note")
    qtbot.keyClicks(user.page.details.note, "ask the pilot")

    user = start()
    user.open(None)
    user.press("Down")
    user.pick(*user.shown(QMenu), "gravel")
    assert user.page.details.star.isChecked()
    assert user.page.details.note.toPlainText() == "ask the pilot"
    user.search("salt")
    assert not user.page.details.star.isChecked()
    assert user.page.details.note.isHidden()
    user.click("Saved searches 1")
    user.pick(*user.shown(QMenu), "gravel")
    user.click("Starred 1")
    assert "She carries gravel" in user.space.starred_page.details.preview.text.toPlainText()


def test_open_and_show_in_folder(user, sources):
    class Desktop(QObject):
        @Slot(QUrl)
        def open(self, url):
            opened.append(url)

    opened, desktop = [], Desktop()
    QDesktopServices.setUrlHandler("file", desktop, "open")
    try:
        user.search("gravel")
        user.press("Down")
        user.press("Return")
        user.pick(user.button("More", user.page.details).menu(), "Show in folder")
    finally:
        QDesktopServices.unsetUrlHandler("file")
    assert opened == [QUrl.fromLocalFile(sources[1] / "boreas.md"), QUrl.fromLocalFile(sources[1])]


def test_the_hit_model_keeps_qts_rules_and_folds_copies(user, sources, qtmodeltester):
    (sources[1] / "copy.md").write_bytes((sources[1] / "boreas.md").read_bytes())
    user.wait(lambda: user.space.session.status.documents == 7)
    user.search("Norvik ship")
    qtmodeltester.check(user.page.results.hits)
    user.search("gravel")
    assert user.titles() == ["Boreas"]
    assert len(user.page.results.current_hit().copies) == 1


def test_the_end_of_ten_thousand_hits_is_reached_without_fetching_the_middle(start, tmp_path):
    records = (
        json.dumps({"_id": f"d{n}", "title": f"Entry {n}", "text": f"cargo {n}"}) for n in range(10_000)
    )
    (tmp_path / "many.jsonl").write_text("\n".join(records))
    Library.create(tmp_path / "Many", documents=[tmp_path / "many.jsonl"]).close()
    user = start()
    user.open(tmp_path / "Many")
    user.search("cargo")
    user.press("Down")
    user.press("End")
    user.settle()
    assert user.page.details.document.rank == 10_000
    assert user.page.results.hits.hit(5_000) is None
    user.press("F5")
    user.settle()
    assert user.page.results.current_hit().rank == 10_000


def test_cards_that_no_result_supports_leave_the_room_to_the_results(user, sources):
    sources[0].write_text(ONTOLOGY + ':hold a :Yard ; rdfs:label "Hold" . :zephyr a :Ship ; :builtBy :hold .')
    user.search("Hold ship timber")
    user.wait(lambda: len(user.space.search.result.concepts) == 2)
    assert user.titles()
    assert user.page.cards.isHidden()
    assert user.page.more.text() == "1 interpretation  ›"


def test_the_history_can_be_cleared(user):
    user.page.box.ask("gravel")
    user.settle()
    user.press("Ctrl+R")
    user.pick(*user.shown(QMenu), "Clear the history")
    assert user.space.session.library.work.history() == []


def test_similar_documents_stand_in_for_the_hits_until_the_user_goes_back(user):
    user.search("gravel")
    user.click("Similar")
    assert "Documents similar to “Boreas”" in user.words()
    assert "Aurora" in user.titles()
    assert "Boreas" not in user.titles()
    assert user.page.details.verdict.isHidden()
    user.click("Back to the search")
    assert user.titles() == ["Boreas"]
    user.press("Ctrl+M")
    user.search("salt")
    assert user.titles() == ["Calypso"]
