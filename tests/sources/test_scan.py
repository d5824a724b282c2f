import os
import sys
from pathlib import Path

import pytest

from ontolens.sources.reading import read_file
from ontolens.sources.scan import FileStamp, Scan, scan

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX links, pipes or names")


def create(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("text")


def listed(root):
    return [Path(file.path).relative_to(root).as_posix() for file in scan(root).files]


def test_files_are_sorted_and_litter_is_passed_over(tmp_path):
    create(tmp_path, "b.txt", "a/z.pdf", ".git/x", ".x", "~$b.docx", "Thumbs.db", "a/desktop.ini")
    create(tmp_path, "library/ontolens-library.json", "library/index/segment")
    assert listed(tmp_path) == ["a/z.pdf", "b.txt"]
    assert scan(tmp_path).skipped == []


def test_one_file_given_by_a_relative_path(tmp_path, monkeypatch):
    create(tmp_path, ".a.txt")
    monkeypatch.chdir(tmp_path)
    path = tmp_path / ".a.txt"
    assert scan(Path(".a.txt")) == Scan([FileStamp(str(path), 4, path.stat().st_mtime_ns)])


def test_only_a_missing_or_quite_empty_root_is_offline(tmp_path):
    assert scan(tmp_path / "gone") == scan(tmp_path) == Scan(offline=True)
    (tmp_path / "empty").mkdir()
    assert scan(tmp_path) == Scan()


def test_a_folder_that_cannot_be_listed(tmp_path, monkeypatch):
    create(tmp_path, "closed/a.txt", "b.txt")
    closed, scandir = str(tmp_path / "closed"), os.scandir

    def refuse(folder):  # Permissions would not stop a test that runs as root.
        if folder == closed:
            raise PermissionError
        return scandir(folder)

    monkeypatch.setattr(os, "scandir", refuse)
    found = scan(tmp_path)
    assert (listed(tmp_path), found.unlisted, found.offline) == (["b.txt"], [closed], False)
    assert "permission" in dict(found.skipped)[closed]


@posix_only
def test_links_are_followed_and_no_file_is_listed_twice(tmp_path):
    create(tmp_path, "root/z/own.txt", "root/.store/kept.txt", "outside/far.txt", "single.txt")
    links = {
        "a-own.txt": "z/own.txt",
        "a-z": "z",
        "a-far.txt": "../outside/far.txt",
        "out": "../outside",
        "out-again": "../outside",
        "one.txt": "../single.txt",
        "two.txt": "../single.txt",
        "kept.txt": ".store/kept.txt",
    }
    for name, target in links.items():
        (tmp_path / "root" / name).symlink_to(target)
    assert listed(tmp_path / "root") == ["kept.txt", "one.txt", "out/far.txt", "z/own.txt"]


@posix_only
def test_loops_broken_links_and_pipes_are_named(tmp_path):
    root = tmp_path / "root"
    create(tmp_path, "root/a.txt", "beside.txt")
    for name, target in {"self": "self", "here": ".", "up": "..", "broken": "nowhere"}.items():
        (root / name).symlink_to(target)
    os.mkfifo(root / "pipe")
    causes = {"broken": "broken link", "here": "loop", "pipe": "named pipe", "self": "loop", "up": "loop"}
    skipped = {Path(path).name: reason for path, reason in scan(root).skipped}
    assert skipped.keys() == causes.keys()
    assert all(causes[name] in reason for name, reason in skipped.items())
    assert listed(root) == ["a.txt"]


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_a_name_that_is_not_valid_text(tmp_path):
    create(tmp_path, os.fsdecode(b"caf\xe9.txt"))
    [file] = scan(tmp_path).files
    assert [item.text for item in read_file(Path(file.path))] == ["text"]
