"""Making, filling, watching and reopening libraries."""

import os
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from ontolens import Library
from ontolens_desktop import demo
from ontolens_desktop.views.library_dialog import LibraryDialog
from ontolens_desktop.views.preview import PreviewPage
from ontolens_desktop.views.sources import SourceKind
from tests.desktop.driver import ONTOLOGY, PATIENCE, REFERENCES


@pytest.fixture
def beginner(start, tmp_path):
    """A user who has just made an empty library."""
    user = start()
    user.press("Ctrl+N")
    user.answer_file_dialog(tmp_path / "Fleet")
    user.settle()
    return user


def test_from_an_empty_library_to_a_selected_result(beginner, sources, qtbot):
    user, (ontology, documents, references) = beginner, sources
    assert "Add something to search" in user.words()
    user.button("Add an ontology").click()
    user.answer_file_dialog(ontology)
    assert user.drop([documents], onto=user.page) == Qt.DropAction.CopyAction
    user.drop([references], onto=user.space.sidebar.sources[SourceKind.REFERENCES])
    assert user.space.status_line.bar.isVisible()
    user.settle()
    assert user.button("fleet 6")
    assert user.button("logs 3")

    user.press("Ctrl+L")
    qtbot.keyClicks(user.page.box, "Norvik ship")
    user.settle()
    assert "built by" in user.page.cards.cards[0].title.text()
    user.select("Boreas")
    details = user.page.details
    assert details.title.text() == "Boreas"
    assert "Boreas built by Norvik" in details.why.evidence.accessibleDescription()
    assert "2 reference documents discuss it" in user.words(details)
    user.press("Ctrl+3")
    user.settle()
    assert len(details.references.table.rows) == 2
    qtbot.keyClick(details.references.list, Qt.Key.Key_Home)
    qtbot.keyClick(details.references.list, Qt.Key.Key_Return)
    user.settle()
    (reader,) = user.shown(PreviewPage)
    assert reader.text.toPlainText() in REFERENCES.values()
    user.click("Close")
    user.press("Ctrl+2")
    user.settle()
    assert "She carries gravel." in details.preview.text.toPlainText()


def test_cancelled_indexing_waits_to_be_resumed(beginner, sources):
    beginner.drop([sources[1]], onto=beginner.page)
    beginner.space.status_line.cancel.click()
    beginner.settle()
    assert "Indexing was stopped" in beginner.words()
    assert beginner.space.session.status.documents == 0
    beginner.click("Resume")
    beginner.search("timber")
    assert len(beginner.titles()) == 2
    assert "serve as each other’s references" in beginner.words()
    assert beginner.button("Add an ontology…", beginner.page.notices)


def test_a_broken_ontology_and_a_missing_folder_are_named(beginner, tmp_path):
    (tmp_path / "broken.ttl").write_text(ONTOLOGY + ":a :b .\n")
    for path in ("broken.ttl", "nowhere"):
        beginner.drop([tmp_path / path], onto=beginner.page)
    beginner.settle()
    broken, missing = beginner.space.problems.messages
    assert "broken.ttl" in broken
    assert f"line {ONTOLOGY.count(chr(10)) + 1}" in broken
    assert "nowhere" in missing
    beginner.click("Dismiss")
    assert beginner.space.problems.messages == [missing]


def test_a_library_that_is_not_there_leaves_ways_on(start, tmp_path):
    user = start()
    user.window.open_at_start(tmp_path / "gone")
    user.wait(lambda: "gone" in user.words())
    assert user.button("Open the demo")


def test_the_first_start_builds_the_demo_which_outlives_the_installation(start, tmp_path, monkeypatch):
    for installation in ("first", "second"):
        packaged = shutil.copytree(demo.PACKAGED, tmp_path / installation)
        monkeypatch.setattr(demo, "PACKAGED", packaged)
        shutil.rmtree(
            tmp_path / "first" if installation == "second" else tmp_path / "none", ignore_errors=True
        )
        user = start()
        user.open(None)
        assert "model-written" in user.words()
        user.click("Tom Hanks movie")
        readings = " ".join(card.title.text() for card in user.page.cards.cards)
        assert all(relation in readings for relation in ("starring", "directed", "produced"))
        assert user.space.session.status.offline == ()


def test_a_page_that_a_later_demo_lacks_goes_but_the_users_own_stays(tmp_path, monkeypatch):
    packaged = shutil.copytree(demo.PACKAGED, tmp_path / "installed")
    monkeypatch.setattr(demo, "PACKAGED", packaged)
    (packaged / "Notes" / "withdrawn.md").write_text("old")
    demo.open_library().close()
    notes = demo.sources().documents[1]
    (notes / "mine.md").write_text("mine")
    assert (notes / "withdrawn.md").exists()
    (packaged / "Notes" / "withdrawn.md").unlink()
    demo.open_library().close()
    assert set(os.listdir(notes)) == {"mine.md", *os.listdir(packaged / "Notes")}


def test_the_tour_opens_the_demo_and_shows_each_thing_that_it_rings(user):
    user.window.start_tour()
    user.wait(lambda: demo.is_demo(user.space.session.library))
    tour, titles = user.space.tour, []
    user.settle()
    assert user.space.embeddings.offer.isHidden()
    while tour.isVisible():
        user.wait(tour.ring.isVisible)
        titles.append(tour.title.text())
        user.click(tour.next.text(), tour)
    assert len(set(titles)) == 6
    assert tour.ring.isHidden()
    user.click("Take the tour")
    assert user.page.cards.isVisible()
    user.click("End the tour")
    assert tour.isHidden()


def test_sources_dropped_just_before_closing_are_indexed_at_the_next_start(beginner, sources, start):
    for source in sources[:2]:
        beginner.drop([source], onto=beginner.page)
    user = start()
    user.open(None)
    status = user.space.session.status
    assert (status.documents, status.concepts) == (6, 12)
    assert user.window.preferences.pending_changes(user.space.session.library.path) == []


def test_changes_are_found_at_start_and_while_open(user, start, sources):
    ontology, documents, _ = sources
    user.window.close()
    (documents / "late.md").write_text("# Late\n\nzinc")
    user = start()
    user.open(None)
    user.search("zinc")
    user.wait(lambda: user.titles() == ["Late"])
    (documents / "late.md").unlink()
    (documents / "later.md").write_text("# Later\n\nzinc")
    user.wait(lambda: user.titles() == ["Later"])
    ontology.write_text(ONTOLOGY + ':zinc a :Ship ; rdfs:label "zinc" .', encoding="utf-8")
    user.wait(lambda: user.space.search.result.concepts)
    assert user.button("zinc · ship")


def test_an_offline_folder_stays_searchable_and_comes_back(user, sources, tmp_path):
    documents = sources[1]
    documents.rename(tmp_path / "away")
    user.wait(user.space.sidebar.offline.isVisible)
    user.search("gravel")
    assert user.button("fleet offline")
    assert user.titles() == ["Boreas"]
    user.click("Open", user.page.details)
    assert "is not there" in user.space.problems.messages[0]
    (tmp_path / "away").rename(documents)
    user.wait(user.space.sidebar.offline.isHidden)


def test_the_library_dialog(user, sources, qtmodeltester):
    (sources[1] / "torn.pdf").write_bytes(b"%PDF-1.7 torn")
    user.wait(user.space.sidebar.unsearchable.isVisible)
    user.click("1 file not searchable")
    (dialog,) = user.shown(LibraryDialog)
    ((path, reason),) = dialog.unsearchable.rows
    assert path.endswith("torn.pdf")
    assert reason.startswith("This file ")
    assert ("Concepts", "12") in dialog.report.rows
    qtmodeltester.check(dialog.sources)

    dialog.tabs.setCurrentIndex(0)
    user.qtbot.keyClicks(dialog.language, "G")
    user.settle()
    assert user.space.session.status.language == "de"

    row = [source for source, _, _ in dialog.sources.rows].index(str(sources[2]))
    dialog.source_list.setCurrentIndex(dialog.sources.index(row, 0))
    user.click("Remove…")
    user.click("Remove", *user.shown(QMessageBox))
    assert user.space.session.status.self_referenced
    assert (sources[2] / "first.txt").exists()


def test_recent_libraries_lead_back(user, tmp_path):
    Library.create(tmp_path / "R&D", name="R&D [*]").close()
    user.open(tmp_path / "R&D")
    assert user.window.windowHandle().title() == "R&D [*] – Ontolens"
    recent = user.window.menus.recent
    recent.aboutToShow.emit()
    assert [action.text().split()[0] for action in recent.actions()] == ["R&&D", "Fleet"]
    user.pick(recent, "Fleet")
    user.wait(lambda: user.space.session.status.documents == 6)


def test_a_damaged_index_is_rebuilt_with_the_stars_intact(user, start, tmp_path):
    user.search("gravel")
    user.press("Ctrl+D")
    user.window.close()
    for table in (tmp_path / "Fleet" / "index").glob("*.toc"):
        table.write_bytes(b"torn")
    user = start()
    user.open(None)
    user.search("gravel")
    assert user.titles() == ["Boreas"]
    assert user.page.details.star.isChecked()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_file_name_that_is_not_unicode_is_shown(user, sources):
    (sources[1] / os.fsdecode(b"caf\xe9.txt")).write_text("zinc")
    user.search("zinc")
    user.wait(user.titles)
    user.window.grab()
    assert user.page.details.title.text().startswith("caf")


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_closing_in_the_middle_of_indexing_leaves_no_process(beginner, sources):
    def children():
        return {
            pid
            for listing in Path("/proc/self/task").glob("*/children")
            for pid in listing.read_text().split()
        }

    others = children()
    beginner.drop(sources[:2], onto=beginner.page)
    session = beginner.space.session
    beginner.qtbot.waitSignal(session.activity_changed, timeout=PATIENCE).wait()
    assert session.progress
    assert children() - others
    beginner.window.close()
    assert not children() - others
