import os
import random
import subprocess
import sys

import pytest

from ontolens.sources import limits, reasons
from ontolens.sources.document import Document, Unreadable
from ontolens.sources.reading import read_file, read_guarded
from tests.sources import compound_samples, samples
from tests.sources.samples import read, read_one

SAMPLES = {
    "a.pdf": samples.pdf(["An inter-", "national plan."]),
    "a.docx": samples.docx(),
    "a.epub": samples.epub("First"),
    "a.eml": bytes(samples.mail(attachments=[("a.zip", samples.zipped({"a.txt": "inside"}))])),
    "a.msg": compound_samples.compound(compound_samples.outlook_message("Subject", "Body")),
    "a.rtf": rb"{\rtf1{\info{\title T}}one\par\u233?{\footnote two}}",
    "a.md": "---\ntitle: é\n---\n# One\n*two* <b>three</b>".encode(),
    "a.xml": b'<a b="c"><d>e</d></a>',
    "a.jsonl": b'{"_id": "a", "text": "\\ud83d\\ude00"}\n{"_id": "b", "text": "c"}',
}


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", b"", reasons.EMPTY),
        ("a.jsonl.gz", b"", reasons.EMPTY),
        ("a.txt", b" \r\n", reasons.NO_TEXT),
        ("a.jsonl", b"\n", reasons.NO_TEXT),
        ("a.zip", samples.zipped({}), reasons.NO_TEXT),
        ("a.txt", random.Random(0).randbytes(2000), reasons.NOT_TEXT),
        ("a.exe", b"MZ\x90\0", reasons.UNSUPPORTED),
        ("a.jar", samples.zipped({"a.txt": "x"}), reasons.UNSUPPORTED),
        ("a.docx", samples.docx()[:900], reasons.DAMAGED),
        ("a.doc", compound_samples.doc("Text")[:700], reasons.DAMAGED),
        ("a.pdf", SAMPLES["a.pdf"][:100], reasons.DAMAGED),
        ("a.xlsx", b"not found", reasons.DAMAGED),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_unreadable_file_has_a_plain_reason(tmp_path, name, content, reason):
    assert read(tmp_path, name, content) == [Unreadable(reason)]


def test_a_vanished_file_is_worth_another_try(tmp_path):
    assert list(read_file(tmp_path / "a.txt")) == [Unreadable("is no longer there", temporary=True)]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps no pipes in folders")
def test_a_named_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "a.txt")
    assert list(read_file(tmp_path / "a.txt")) == [Unreadable(reasons.NOT_A_FILE)]


def test_limits_on_size_are_named(tmp_path, monkeypatch):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.TEXT_BYTES + 1)
    assert list(read_file(tmp_path / "a.txt")) == [Unreadable("is larger than the limit of 100 MB")]
    monkeypatch.setattr(limits, "TEXT_CHARACTERS", 5)
    assert read(tmp_path, "a.docx", samples.docx()) == [
        Unreadable("holds more text than the limit of 5 characters")
    ]


def test_control_characters_go_and_emoji_stay(tmp_path):
    text = "😀😀😀 budget\0 \x1b[32mapproved\x1b[0m by\xa0the board \fNext page\x1a"
    assert read_one(tmp_path, "a.txt", text).text == "😀😀😀 budget approved by the board\nNext page"


@pytest.mark.parametrize("name", SAMPLES)
def test_reading_leaves_the_folder_as_it_was(tmp_path, name):
    path = tmp_path / name
    path.write_bytes(SAMPLES[name])
    modified = path.stat().st_mtime_ns
    items = list(read_guarded(path))
    assert items == list(read_file(path))
    assert all(isinstance(item, Document) for item in items)
    assert (list(tmp_path.iterdir()), path.read_bytes(), path.stat().st_mtime_ns) == (
        [path],
        SAMPLES[name],
        modified,
    )


@pytest.mark.parametrize("name", SAMPLES)
def test_mutated_files_give_clean_documents_or_reasons(tmp_path, name):
    chance = random.Random(name)
    for _ in range(40):
        data = bytearray(SAMPLES[name])
        for _ in range(chance.randint(1, 4)):
            start = chance.randrange(len(data))
            data[start : start + chance.randint(0, 2)] = chance.randbytes(chance.randint(1, 2))
        items = read(tmp_path, name, data)
        assert len({item.member for item in items}) == len(items) > 0
        for document in (item for item in items if isinstance(item, Document)):
            assert not set(b"\0\r") & set((document.text + document.title + document.member).encode())


def test_reading_text_imports_no_other_format(tmp_path):
    (tmp_path / "a.txt").write_text("text")
    script = "import sys, ontolens.sources.reading as r; list(r.read_file('a.txt')); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split()
    assert "chardet" in modules
    assert not {"pypdfium2", "lxml", "selectolax", "office_oxide", "markdown_it"} & set(modules)
