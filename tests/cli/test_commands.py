"""The commands as scripts and people use them."""

import json
import os
import shutil
import signal
import subprocess
import sys
from typing import NamedTuple

import pytest
import whoosh

from ontolens import Library
from ontolens.cli import main
from ontolens.settings import FORMAT_VERSION, SETTINGS_FILE
from tests.libraries import FLEET, LOGS, SHIPS, contents, iri, json_lines, write_files
from tests.sources import samples

COMMAND = [sys.executable, "-c", "from ontolens_desktop.launch import main; raise SystemExit(main())"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def ontolens(capsys):
    def run(*arguments):
        status = main(lambda library: print(f"window on {library}") or 0, list(map(str, arguments)))
        return Ran(status, *capsys.readouterr())

    return run


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    root = tmp_path_factory.mktemp("cli")
    extras = {
        "locked.pdf": samples.pdf(["x"], locked=True),
        "more.jsonl": json_lines({"d17": "A spare sail"}),
    }
    sources = {
        "--ontology": write_files(root, {"fleet.ttl": FLEET}) / "fleet.ttl",
        "--docs": write_files(root / "docs", SHIPS | extras),
        "--reference": write_files(root / "refs", LOGS),
    }
    arguments = [str(it) for pair in sources.items() for it in pair]
    assert main(None, ["index", str(root / "library"), *arguments, "--no-embeddings"]) == 0
    return root / "library"


def test_index_with_no_source_refreshes_and_lists_unreadable_files(ontolens, library):
    ran = ontolens("index", library)
    assert ran.status == 0
    assert "4 documents" in ran.out
    assert "locked.pdf needs a password" in ran.out
    assert "Looking for changes" in ran.err
    assert json.loads((library / SETTINGS_FILE).read_text())["embeddings"] is False


def test_status_as_json(ontolens, library):
    [status] = ontolens("status", library, "--json").objects()
    locked = {"path": str(library.with_name("docs") / "locked.pdf"), "reason": "needs a password"}
    promised = {"documents": 4, "references": 3, "concepts": 10, "links": 3, "offline": []}
    assert status.items() >= (promised | {"unsearchable": [locked]}).items()


def test_search_as_json(ontolens, library):
    ran = ontolens("search", library, "Adaeze Okafor ship", "--json", "--top", 1)
    [result] = ran.objects()
    assert (ran.status, ran.err, result["query"]) == (0, "", "Adaeze Okafor ship")
    assert result["elapsed_ms"] > 0
    okafor = {"iri": iri("Okafor"), "label": "Adaeze Okafor", "text": "Adaeze Okafor"}
    assert result["concepts"][0].items() >= okafor.items()
    reading = result["interpretations"][0]
    assert "Adaeze Okafor" in reading["text"]
    assert 0 < reading["probability"] <= 1
    assert {"from": "?1", "relation": "captain", "to": "Adaeze Okafor"} in reading["edges"]
    [hit] = result["hits"]
    assert hit.keys() >= {"id", "title", "snippet", "relation_score", "concept_score", "importance", "group"}
    assert hit["explanation"]["value"] == pytest.approx(hit["relevance"])

    [hit] = ontolens("search", library, "copper", "--json").objects()[0]["hits"]
    assert hit["id"] == str(library.with_name("docs") / "albatross.md")
    assert hit["references"] == [str(library.with_name("refs") / it) for it in ("one.txt", "two.txt")]
    [hit] = ontolens("search", library, "spare", "--json", "--ranker", "bm25").objects()[0]["hits"]
    assert hit["id"] == "d17"
    assert not hit.keys() & {"relation_score", "concept_score", "importance", "group", "references"}


@pytest.mark.parametrize(
    ("arguments", "printed"),
    [
        (["Lindqvist ship"], "1. Northern Kestrel"),
        (["-timber"], "3 results"),
        (["-timber", "--plain"], "1 result "),
        (["--", "--json"], "0 results"),
        ([""], "Type a word"),
        (["copper"], "No concept was recognised"),
        (["coper"], "Did you mean: copper"),
        (["\udcff \x1b[2J coper"], "\ufffd[2J copper"),
    ],
    ids=ascii,
)
def test_search_for_people(ontolens, library, arguments, printed):
    ran = ontolens("search", library, *arguments)
    assert (ran.status, ran.err) == (0, "")
    assert printed in ran.out


def test_one_bad_query_never_stops_a_batch(ontolens, library, tmp_path):
    lines = json_lines({"q1": "copper", "long": "x " * 10_001, "empty": ""})
    lines += '{broken\n\n{"_id": "q5"}\n[1]\n' + json_lines({8: "herring \ud800"})
    file = write_files(tmp_path, {"queries.jsonl": lines.replace("\n", "\r\n").encode("utf-8-sig")})
    ran = ontolens("search", library, "--queries", file / "queries.jsonl", "--json")
    assert ran.status == 0
    assert [(it["query_id"], len(it["hits"]), "error" in it) for it in ran.objects()] == [
        ("q1", 1, False),
        ("long", 0, True),
        ("empty", 0, False),
        ("4", 0, True),
        ("q5", 0, True),
        ("7", 0, True),
        ("8", 1, False),
    ]


def test_a_refused_query_prints_its_object_and_fails(ontolens, library):
    ran = ontolens("search", library, "x" * 20_001, "--json")
    [result] = ran.objects()
    assert (ran.status, result["hits"]) == (1, [])
    assert "20,000" in result["error"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("index new --docs absent", "absent does not exist"),
        ("index new --ontology broken.ttl", "line 2"),
        ("index LIBRARY --ontology broken.ttl", "line 2"),
        ("index new --language xx", "not a known language"),
        ("index . --no-embeddings", "not empty"),
        ("index new --remove absent", "not an Ontolens library"),
        ("search new pumps", "does not exist"),
        ("search LIBRARY", "either a query or --queries"),
        ("search LIBRARY --queries absent --json", "absent can't be read"),
        ("search LIBRARY pumps --ranker best", "Choose from auto"),
        ("search LIBRARY pumps --top -1", "negative"),
        ("search LIBRARY pumps --delta nan", "between 0 and 1"),
        ("status broken.ttl", "not an Ontolens library"),
        ("check .", "not an Ontolens library"),
    ],
)
def test_an_error_is_one_message_with_its_cause(ontolens, library, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(
        write_files(tmp_path, {"broken.ttl": "@prefix : <http://example.org/> .\n:a :b ; ;; ! .\n"})
    )
    ran = ontolens(*(library if it == "LIBRARY" else it for it in arguments.split()))
    [message] = [line for line in ran.err.splitlines() if not line.endswith("...")]
    assert (ran.status, ran.out, os.listdir()) == (1, "", ["broken.ttl"])
    assert message.startswith("ontolens: ")
    assert cause in message


def test_wrong_usage_and_help(ontolens):
    assert [ontolens(*it.split()).status for it in ("search", "status a --colour", "--help")] == [2, 2, 0]


def test_the_window_opens_when_no_command_is_given(ontolens):
    assert (ontolens().out, ontolens("archive").out) == ("window on None\n", "window on archive\n")


def test_check_reports_damage_and_index_mends_it(ontolens, library, tmp_path):
    copy = shutil.copytree(library, tmp_path / "copy")
    assert ontolens("check", copy).status == 0
    assert ontolens("index", copy, "--remove", library.with_name("fleet.ttl")).status == 0
    assert "no ontology" in ontolens("search", copy, "copper").out
    segment = next(copy.rglob("*.segment"))
    segment.unlink()
    for arguments in (["check"], ["status"], ["search", "copper"]):
        ran = ontolens(arguments[0], copy, *arguments[1:])
        assert ran.status == 1
        assert f"{segment.name} is missing" in ran.err
    assert [ontolens(command, copy).status for command in ("index", "check")] == [0, 0]


def test_every_command_refuses_a_newer_format_and_leaves_it_untouched(ontolens, library, tmp_path):
    copy = shutil.copytree(library, tmp_path / "copy")
    write_files(copy, {SETTINGS_FILE: json.dumps({"format": FORMAT_VERSION + 1, "unheard of": 1})})
    write_files(tmp_path, {"queries.jsonl": json_lines({"q": "sail"}), "qrels.tsv": "q\td17\t1\n"})
    evaluation = ["evaluate", "--queries", tmp_path / "queries.jsonl", "--qrels", tmp_path / "qrels.tsv"]
    before = contents(copy)
    for command, *rest in (
        ["index"],
        ["index", "--docs", tmp_path],
        ["search", "x"],
        ["status"],
        ["check"],
        evaluation,
    ):
        ran = ontolens(command, copy, *rest)
        assert ran.status == 1
        assert "newer Ontolens" in ran.err
    assert contents(copy) == before


def test_whoosh_compiles_silently_and_any_terminal_is_served(library, tmp_path):
    shutil.copytree(whoosh.__path__[0], tmp_path / "whoosh", ignore=shutil.ignore_patterns("__pycache__"))
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*COMMAND, "search", library, '"copper"'], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Valpara?so" in done.stdout


@posix_only
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_a_reader_that_has_gone_ends_the_command_quietly(library, options):
    reading, writing = os.pipe()
    os.close(reading)
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    command = [*COMMAND, "search", library, "copper", *options]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, env=environment)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@posix_only
def test_ctrl_c_stops_indexing_and_leaves_a_sound_library(tmp_path):
    docs = write_files(tmp_path / "docs", {"long.txt": "word after word " * 10**6})
    # A shell starts its background jobs with Ctrl+C ignored, and their children inherit that.
    as_in_a_terminal = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "
    command = [*COMMAND[:-1], as_in_a_terminal + COMMAND[-1], "index", tmp_path / "library"]
    command += ["--docs", docs, "--no-embeddings"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert any("Reading documents" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert Library(tmp_path / "library").check() == []
