import os
import sys

import pytest

from ontolens import Library, Monitor
from ontolens.errors import CancelledError, LibraryError
from ontolens.indexing import run
from tests.libraries import LOGS, SHIPS, answers, build, contents, fleet, found, write_files
from tests.sources import samples

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


def bytes_read_by_update(library):
    reports = []
    library.update(monitor=Monitor(reports.append))
    return max((it.total for it in reports if it.stage == "Reading documents"), default=0)


def test_a_refresh_reads_only_what_changed_and_writes_to_no_source(tmp_path):
    library = fleet(tmp_path)
    index = contents(library.path)
    assert bytes_read_by_update(library) == 0
    assert contents(library.path) == index

    write_files(tmp_path / "docs", {"kestrel.md": "Now with cod"})
    sources = [it for it in tmp_path.rglob("*") if not it.is_relative_to(library.path)]
    stamps = [(it.stat().st_mtime_ns, it.stat().st_ctime_ns) for it in sources]
    assert bytes_read_by_update(library) == len("Now with cod")
    assert (found(library, "cod"), found(library, "herring")) == (["kestrel"], [])
    assert [(it.stat().st_mtime_ns, it.stat().st_ctime_ns) for it in sources] == stamps


def test_an_offline_folder_stays_searchable_until_it_is_removed(tmp_path):
    library, docs = fleet(tmp_path), tmp_path / "docs"
    before = answers(library, ["Okafor ship"])
    for leave_mount_point in (False, True):
        docs.rename(tmp_path / "away")
        if leave_mount_point:
            docs.mkdir()
        library.update()
        assert library.status().offline == (str(docs),)
        assert answers(library, ["Okafor ship"]) | {"status": None} == before | {"status": None}
        if leave_mount_point:
            docs.rmdir()
        (tmp_path / "away").rename(docs)
        assert bytes_read_by_update(library) == 0
        assert answers(library, ["Okafor ship"]) == before

    library.update(remove=tmp_path / "refs")
    assert (library.status().references, library.status().self_referenced) == (0, True)
    docs.rename(tmp_path / "away")
    library.update(remove=docs)
    status = library.status()
    assert (status.documents, status.links, status.offline, found(library, "Okafor")) == (0, 0, (), [])
    assert not list(library.path.rglob("*.segment"))


def test_nested_sources_and_a_library_inside_its_own_source(tmp_path):
    write_files(tmp_path, {**SHIPS, "sub/more.txt": "more", **{f"logs/{it}": LOGS[it] for it in LOGS}})
    library = Library.create(
        tmp_path / "library",
        documents=[tmp_path, tmp_path / "sub"],
        references=tmp_path / "logs",
        embeddings=False,
    )
    library.update(remove=tmp_path / "sub")
    status = library.status()
    assert (status.documents, status.references, status.unsearchable) == (4, 3, ())


@posix_only
def test_odd_entries_cost_only_themselves(tmp_path):
    docs = write_files(tmp_path / "docs", {"future.txt": "tomorrow"})
    os.utime(docs / "future.txt", (10**10, 10**10))
    os.mkfifo(docs / "pipe.txt")
    (docs / "loop").symlink_to(docs)
    name = "caf\udce9.txt" if sys.platform == "linux" else "café.txt"
    library = build(tmp_path, {name: "latin"})
    assert [os.path.basename(it.path) for it in library.status().unsearchable] == ["loop", "pipe.txt"]
    assert found(library, "tomorrow") == ["future"]
    library.work.star(library.search("latin").hits[0].id)
    assert library.work.starred() == [str(docs / name)]
    assert bytes_read_by_update(library) == 0


def test_searches_see_whole_commits_during_indexing_and_a_second_writer_is_told(tmp_path, monkeypatch):
    library = build(tmp_path, {f"{it}.txt": "old" for it in range(6)})
    write_files(tmp_path / "docs", {f"{it}.txt": "new" for it in range(6)})
    monkeypatch.setattr(run, "COMMIT_SECONDS", 0)
    monkeypatch.setattr(run, "_MIN_TASK_BYTES", 1)
    reader, seen = Library(library.path), set()

    def look(progress):
        seen.add((reader.search("old").total, new := reader.search("new").total))
        assert new in (0, 6) or "documents" in reader.status().behind
        with pytest.raises(LibraryError, match="being indexed by another"):
            reader.update()

    library.update(monitor=Monitor(look))
    assert {old + new for old, new in seen} == {6}
    assert len(seen) > 2


def test_a_cancelled_run_says_so_leaves_no_litter_and_is_finished_by_the_next(tmp_path):
    library, stages = build(tmp_path, {"a.txt": "first"}), []
    more = write_files(tmp_path / "more", {"b.txt": "second"})
    files = contents(library.path).keys()
    monitor = Monitor(lambda it: stages.append(it.stage), lambda: "Reading documents" in stages)
    with pytest.raises(CancelledError):
        library.update(documents=more, monitor=monitor)
    assert (contents(library.path).keys(), library.status().behind) == (files, ("documents",))
    library.update()
    assert (found(library, "first second"), library.status().behind) == (["a", "b"], ())


def fake_tesseract(folder, action):
    script = f'#!/bin/sh\nif [ "$1" = --list-langs ]; then printf "Languages\\neng\\n"; else {action}; fi\n'
    (write_files(folder, {"tesseract": script}) / "tesseract").chmod(0o700)


@posix_only
def test_a_reader_that_hangs_can_be_cancelled_and_one_that_dies_costs_one_file(tmp_path, monkeypatch):
    programs, started = tmp_path / "bin", tmp_path / "started"
    monkeypatch.setenv("PATH", str(programs))
    library = build(tmp_path, {"scan.pdf": samples.pdf(samples.picture_of("Scanned")), "text.txt": "typed"})
    [(path, reason)] = library.status().unsearchable
    assert "install Tesseract" in reason

    fake_tesseract(programs, f": > '{started}'; /bin/sleep 600")
    with pytest.raises(CancelledError):
        library.update(monitor=Monitor(cancelled=started.exists))
    fake_tesseract(programs, "kill -9 $PPID")
    write_files(tmp_path / "docs", {"z.txt": "typed later"})
    library.update()
    assert library.status().unsearchable == ((path, "crashed its reader"),)
    assert found(library, "typed") == ["text", "z"]
