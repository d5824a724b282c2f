import json
from xml.etree import ElementTree

import pytest

from ontolens.cli import main
from tests.libraries import write_files

FILES = {
    "topics.tsv": "1\tAdaeze Okafor ship\n2\therring\n",
    "qrels.txt": "1 0 albatross 1\n1 0 meridian 1\n2 0 kestrel 1\n2 0 sunk 1\n",
    "ideal.tsv": "1\tmeridian\n1\talbatross\n",
}
JUDGED = "--queries topics.tsv --qrels qrels.txt"


@pytest.fixture
def run(ships, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write_files(tmp_path, FILES))

    def run(arguments):
        return main(None, ["evaluate", "library", *arguments.split()]), *capsys.readouterr()

    return run


def test_a_table_for_people_and_the_gaps_on_standard_error(run):
    status, out, err = run(f"{JUDGED} --ranker bm25 --ranker scrd")
    assert status == 0
    assert out.splitlines()[1].split() == ["bm25", "0.807", "0.750", "0.150", "0.750", "0.250", "0"]
    assert "against bm25, by nDCG@10" in out
    assert "the library lacks, counted as not found: 1 (sunk)" in err


def test_the_three_experiments(run, ships, tmp_path):
    _, out, _ = run(f"{JUDGED} --curves c.svg --ideal ideal.tsv --sweep-chart s.svg --save-delta --json")
    printed = json.loads(out)
    paper = ["concept", "scrd-relevance", "scrd"]
    assert (
        [it["ranker"] for it in printed["rankers"]]
        == [it["ranker"] for it in printed["rank_errors"]]
        == paper
    )
    assert printed["missing_documents"] == ["sunk"]
    assert printed["rankers"][2]["per_query"]["2"]["R@10"] == 0.5
    assert (printed["sweep"]["best"], printed["sweep"]["saved"], ships.settings.delta) == (None, False, 0.575)
    for chart, lengths in (("c.svg", [11, 2] * 3), ("s.svg", [21, 2])):
        lines = ElementTree.parse(tmp_path / chart).iterfind(".//{*}polyline")
        assert [len(it.get("points").split()) for it in lines] == lengths


def test_with_no_files_it_uses_the_judgments_of_the_library(run, ships):
    ships.work.judge("herring", ships.search("herring").hits[0].id, 1)
    assert json.loads(run("--json")[1])["rankers"][0]["measures"]["nDCG@10"] == 1


def test_runs_never_replace_the_judgments_that_were_given(run, tmp_path):
    write_files(tmp_path, {"judgments.qrels": FILES["qrels.txt"]})
    status, _, err = run("--queries topics.tsv --qrels judgments.qrels --runs .")
    assert (status, (tmp_path / "judgments.qrels").read_text()) == (1, FILES["qrels.txt"])
    assert "never overwritten" in err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--queries topics.tsv", "Give both"),
        ("--queries topics.tsv --qrels absent", "absent can't be read"),
        (f"{JUDGED} --curves c.gif", "must end in .svg"),
        (f"{JUDGED} --runs library/runs", "inside a library"),
        (f"{JUDGED} --cutoff 0", "between 1 and 1,000"),
    ],
)
def test_refusals(run, arguments, message):
    status, out, err = run(arguments)
    assert (status, out) == (1, "")
    assert message in err
