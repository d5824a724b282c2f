"""Comparing, judging, evaluating and exporting."""

import csv
import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu
from python_calamine import CalamineWorkbook

from ontolens import Library
from ontolens.evaluation import saved_judgments, sweep_delta


def test_lines_join_the_same_document_in_each_ranking(user):
    user.search("Norvik ship")
    user.go_to("Compare rankers")
    page, library = user.space.compare_page, user.space.session.library
    user.click("Add a third")
    page.rankings[2].choice.setCurrentIndex(page.rankings[2].choice.findData("lsa"))
    user.wait(lambda: "Preparing the ranker" in user.words())
    user.settle()
    orders = [
        [hit.id for hit in library.search("Norvik ship", ranker=it).hits] for it in ("auto", "bm25", "lsa")
    ]
    assert [[hit.id for hit in each.hits] for each in page.rankings] == orders
    assert page.joins[0].pairs() == [(n, orders[1].index(id_)) for n, id_ in enumerate(orders[0])]
    user.qtbot.keyClick(page.rankings[0].list, Qt.Key.Key_Home)
    assert page.rankings[1].list.currentIndex().row() == orders[1].index(orders[0][0])
    user.window.grab()

    user.press("Ctrl+L")
    user.qtbot.keyClicks(page.box, "gravel")
    user.settle()
    assert page.isVisible()
    assert [hit.title for hit in page.rankings[1].hits] == ["Boreas"]
    user.go_to("Search")
    assert user.titles() == ["Boreas"]


def test_marks_made_while_searching_last_and_are_measured(user, start):
    user.go_to("Evaluate")
    assert "Which ranker is best" in user.words()
    user.search("timber")
    first, second = user.titles()
    user.click("Not relevant")
    user.select(second)
    user.press("Ctrl+J")
    user.search("nonesuch")
    user.press("Ctrl+J")  # there is no result to mark
    user = start()
    user.open(None)
    user.search("timber")
    assert user.page.details.verdict.irrelevant.isChecked()
    assert "✓ relevant" in user.page.results.hits.index(1).data(Qt.ItemDataRole.AccessibleTextRole)

    user.go_to("Evaluate")
    page = user.space.evaluate_page
    assert page.summary.text() == "2 judgments on 1 query"
    user.click("Measure")
    assert page.table.rows[0][:3] == ("Auto", f"{1 / math.log2(3):.3f}", "0.500")
    assert list(page.curves.series["Auto"]) == [0.5] * 11
    user.window.grab()

    user.go_to("Search")
    user.select(first)
    user.click("Not relevant")
    assert page.summary.text() == "1 judgment on 1 query"
    assert not page.table.rows


def test_imported_judgments_give_a_best_weight_that_is_saved(start, sources, tmp_path):
    ontology, documents, _ = sources
    for number in range(12):  # their words match, but no relation joins them
        (documents / f"list{number}.txt").write_text(f"Norvik ship, list {number}")
    Library.create(tmp_path / "Lists", [ontology], [documents]).set_delta(0)
    (tmp_path / "queries.csv").write_text("id,text\n1,Norvik ship\n")
    (tmp_path / "qrels.csv").write_text("query,document,grade\n1,aurora.md,1\n1,gone.md,1\n")
    user = start()
    user.open(tmp_path / "Lists")
    user.go_to("Evaluate")
    user.click("Import judgments")
    user.answer_file_dialog(tmp_path / "queries.csv")
    user.answer_file_dialog(tmp_path / "qrels.csv")
    user.settle()
    assert "gone.md" in user.space.news.messages[0]
    user.click("Try each weight")
    library = user.space.session.library
    expected = sweep_delta(library, saved_judgments(library))
    assert user.space.evaluate_page.sweep_chart.series == {"F@10": expected.values}
    user.window.grab()
    user.click("Use ")
    assert library.settings.delta == expected.best > 0
    user.click("Clear imported")
    assert library.work.judgments() == {}
    assert "Which ranker is best" in user.words()


def export(user, name, path):
    user.click("Export")
    user.pick(*user.shown(QMenu), name)
    user.answer_file_dialog(path)
    user.settle()


def test_exports_hold_the_results_on_screen(user, tmp_path):
    user.search("Norvik ship")
    user.click("Only this")
    export(user, "Results as CSV", tmp_path / "out")
    with open(tmp_path / "out.csv", encoding="utf-8-sig", newline="") as file:
        assert [line["Title"] for line in csv.DictReader(file)] == user.titles()
    export(user, "Results as an Excel", tmp_path / "out")
    with CalamineWorkbook.from_path(tmp_path / "out.xlsx") as workbook:
        assert [
            line[1] for line in workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()[1:]
        ] == user.titles()
    export(user, "Results as an HTML", tmp_path / "out")
    assert "<svg" in (tmp_path / "out.html").read_text(encoding="utf-8")
    export(user, "The library’s annotations", tmp_path / "out")
    assert "mentions" in (tmp_path / "out.ttl").read_text(encoding="utf-8")
    assert user.space.news.messages[0].endswith("out.ttl")


@pytest.mark.parametrize("query", ["", "nonesuch"])
def test_with_no_results_only_the_annotations_can_be_exported(user, query):
    user.search(query)
    user.click("Export")
    (menu,) = user.shown(QMenu)
    assert [action.isEnabled() for action in menu.actions()] == [False, False, False, True]
    menu.close()
