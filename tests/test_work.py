"""The user's own work lasts through refreshes, renames and rebuilds."""

import shutil

import pytest

from ontolens import Library
from ontolens.errors import LibraryError
from ontolens.work import WORK_FILE, UserWork
from tests.libraries import FLEET, SHIPS, build, fleet, found, iri, write_files


def test_a_deleted_file_is_gone_and_a_renamed_one_keeps_its_star_and_note(tmp_path):
    library, docs = fleet(tmp_path), tmp_path / "docs"
    work, old, new = library.work, str(docs / "meridian.md"), str(docs / "kestrel.md")
    work.star(old)
    work.set_note(old, "Ask about the timber")
    work.judge("timber", old, 2)
    for starred in (True, False):  # the new name is one that the database has met before
        work.star(new, starred)
    write_files(docs, {"meridian.md": SHIPS["meridian.md"] + " Edited."})
    library.update()
    (docs / "albatross.md").unlink()
    (docs / "meridian.md").replace(new)
    library.update()
    for ranker in ("auto", "scrd", "scrd-relevance", "concept", "bm25"):
        assert found(library, "Adaeze Okafor", ranker=ranker) == ["kestrel"]
    assert (work.starred(), work.notes()) == ([new], {new: "Ask about the timber"})
    assert work.judgments() == {"timber": {new: 2}}


def test_copies_keep_their_own_notes_when_their_folder_moves(tmp_path):
    library, docs = build(tmp_path, {"old/a.txt": "same", "old/ba.txt": "same"}), tmp_path / "docs"
    for name in ("ba.txt", "a.txt"):
        library.work.set_note(str(docs / "old" / name), name)
    (docs / "old").rename(docs / "new")
    library.update()
    assert library.work.notes() == {str(docs / "new" / name): name for name in ("a.txt", "ba.txt")}


def test_corrections_last_and_can_be_taken_back(tmp_path):
    library, docs, refs = fleet(tmp_path), tmp_path / "docs", tmp_path / "refs"
    work = library.work

    def state(ship):
        linked = [it.title for it in library.references(str(docs / ship))]
        return sorted(found(library, "concept:Trondheim")), found(library, 'concept:"red metal"'), linked

    before = state("meridian.md")
    work.reject_concept(str(docs / "meridian.md"), iri("Trondheim"))
    work.add_name(iri("Valparaiso"), " red  metal")
    work.move_link(str(refs / "one.txt"), str(docs / "meridian.md"))
    assert library.status().behind
    library.update()
    corrected = (["kestrel"], ["albatross"], ["one.txt"])
    assert (state("meridian.md"), library.status().behind) == (corrected, ())

    (docs / "meridian.md").rename(docs / "star.md")
    (refs / "one.txt").rename(refs / "first.txt")
    write_files(tmp_path, {"ontology.ttl": FLEET + ':Aaa a :Port ; rdfs:label "Aarhus" .'})
    library.update()
    corrected = (["kestrel"], ["albatross"], ["first.txt"])
    assert state("star.md") == corrected
    library.close()
    shutil.rmtree(library.path / "index")
    library.update()
    assert state("star.md") == corrected

    work.reject_concept(str(docs / "star.md"), iri("Trondheim"), rejected=False)
    work.remove_name(iri("Valparaiso"), " red  metal")
    work.restore_link(str(refs / "first.txt"))
    library.update()
    assert state("star.md") == (["kestrel", "star"], *before[1:])


def test_searches_are_saved_as_typed_and_history_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr("ontolens.work.HISTORY_LENGTH", 3)
    work = UserWork(tmp_path, None)
    odd = "'); DROP TABLE stars; -- \udcff\0"
    for query in ("pumps", odd, "pumps"):
        work.save_search(query)
    work.forget_search("pumps")
    assert work.saved_searches() == [odd]
    for number in (1, 2, 3, 4, 3):
        work.remember(str(number))
    assert work.history() == ["3", "4", "2"]
    work.clear_history()
    assert work.history() == []


def test_damaged_work_is_reported_and_never_overwritten(tmp_path):
    library = Library.create(tmp_path / "library", embeddings=False)
    library.work.save_search("pumps")
    file = library.path / WORK_FILE
    damaged = file.read_bytes()[:4096] + b"\xff" * (file.stat().st_size - 4096)
    file.write_bytes(damaged)
    for call in (library.check, library.update, library.work.saved_searches):
        with pytest.raises(LibraryError, match="restore it from a backup"):
            call()
    assert file.read_bytes() == damaged


def test_imported_judgments_give_way_to_the_users_own_and_can_be_cleared(tmp_path):
    work, kestrel = fleet(tmp_path).work, str(tmp_path / "docs/kestrel.md")
    work.judge("herring", kestrel, 1)
    work.import_judgments({"herring": {kestrel: 0, "gone": 2}, "fish": {kestrel: 1}})
    work.judge("fish", kestrel, None)
    assert (work.judgments(), work.has_imported_judgments()) == ({"herring": {kestrel: 1, "gone": 2}}, True)
    work.clear_imported_judgments()
    assert (work.judgments(), work.has_imported_judgments()) == ({"herring": {kestrel: 1}}, False)
