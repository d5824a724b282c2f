import csv
import io
import json
import os
import zipfile

import lxml.html
import pyoxigraph
import pytest
import rdflib
from python_calamine import CalamineWorkbook

from ontolens import Filter, Monitor, SearchOptions
from ontolens.cli import main
from ontolens.errors import CancelledError
from ontolens.exporting import export_annotations, export_results
from ontolens.exporting.annotations import annotation_graph
from ontolens.exporting.files import ExportError
from tests.libraries import FLEET, LOGS, SHIPS, build, contents, fleet, iri, json_lines

AWKWARD = [
    "<b>x</b>",
    "=1+1",
    'Zürich, "draft"',
    "@SUM(A1)",
    "{=A1}",
    "<r>x</r>",
    "007",
    "https://example.org",
]
QUERY = "Adaeze Okafor ship"


@pytest.fixture(scope="module")
def ships(tmp_path_factory):
    return fleet(tmp_path_factory.mktemp("fleet"))


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    records = "".join(
        json.dumps({"_id": it, "title": it, "text": f"cargo \x07 {it}"}) + "\n" for it in AWKWARD
    ) + json_lines({f"plain {number}": "cargo" for number in range(120)})
    library = build(tmp_path_factory.mktemp("awkward"), {"all.jsonl": records})
    for title in AWKWARD:
        library.work.set_note(title, f"{title}\nsecond line")
    library.work.star("007")
    return library


def table(path):
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))
    header, *rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(path.read_bytes()))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    return [dict(zip(header, row, strict=True)) for row in rows]


@pytest.mark.parametrize("name", ["all.csv", "all.xlsx"])
def test_a_table_has_every_hit_in_order_with_its_marks(awkward, tmp_path, name):
    assert export_results(awkward, tmp_path / name, "cargo", SearchOptions(top=3, offset=5)) == 128
    rows, hits = table(tmp_path / name), awkward.search("cargo", top=200).hits
    assert [it["Document id"].removeprefix("'") for it in rows] == [it.id for it in hits]
    assert [float(it["Relevance"]) for it in rows] == pytest.approx([it.relevance for it in hits])
    assert [(it["Title"], it["Note"]) for it in rows if it["Starred"]] == [("007", "007\nsecond line")]


def test_text_stays_text_in_a_workbook(awkward, tmp_path):
    export_results(awkward, tmp_path / "all.xlsx", "=cargo")
    assert set(AWKWARD) <= {it["Title"] for it in table(tmp_path / "all.xlsx")}
    with zipfile.ZipFile(tmp_path / "all.xlsx") as book:
        sheets = b"".join(book.read(it) for it in book.namelist() if "worksheets/" in it)
    assert b"<f" not in sheets
    assert b"hyperlink" not in sheets


def test_no_cell_of_a_csv_file_is_a_formula(awkward, tmp_path):
    export_results(awkward, tmp_path / "all.csv", "cargo")
    rows = table(tmp_path / "all.csv")
    assert (tmp_path / "all.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert {"'=1+1", "'@SUM(A1)", 'Zürich, "draft"', "<b>x</b>"} <= {it["Title"] for it in rows}
    assert not [cell for row in rows for cell in row.values() if cell.startswith(tuple("=+-@"))]


def test_a_note_too_long_for_a_cell_is_refused_and_not_cut(tmp_path):
    library = build(tmp_path, {"a.txt": "cargo"})
    library.work.set_note(str(tmp_path / "docs/a.txt"), "x" * 40_000)
    with pytest.raises(ExportError, match="32,767"):
        export_results(library, tmp_path / "all.xlsx", "cargo")


def test_filters_apply(ships, tmp_path):
    options = SearchOptions(filters=(Filter("concept", iri("Valparaiso")),))
    export_results(ships, tmp_path / "some.csv", QUERY, options)
    assert [it["Title"] for it in table(tmp_path / "some.csv")] == ["Grey Albatross"]


def test_the_report_shows_graphs_and_breakdowns_with_text_as_text(tmp_path):
    name = "<img src=x onerror=alert(1)> & co"
    library = build(tmp_path, SHIPS, FLEET.replace('"captain"', f'"{name}"'), LOGS)
    query = f"{QUERY} </title><script>"
    result = library.search(query)
    library.work.set_note(result.hits[0].id, name)
    export_results(library, tmp_path / "report.html", query)
    source = (tmp_path / "report.html").read_text("utf-8")
    page = lxml.html.fromstring(source)
    assert not page.xpath("//script | //img | //link | //iframe | //@src | //@href | //@onerror")
    assert "url(" not in source
    assert page.findtext(".//h1") == query
    assert name in " ".join(page.xpath("//figure[1]//svg//text/text()"))
    for article, hit in zip(page.xpath("//article"), result.hits, strict=True):
        assert article.findtext(".//bdi") == hit.title
        assert hit.snippet in article.text_content()
        assert len(article.xpath(".//svg//rect")) == (len(hit.evidence.nodes) if hit.evidence else 0)
        assert article.xpath(".//ul/li/b/text()")[0] == f"{hit.relevance:.4g}"
    assert result.hits[0].evidence
    assert f"Note: {name}" in page.text_content()


def test_a_report_says_when_it_has_only_the_first_hits(awkward, tmp_path):
    assert export_results(awkward, tmp_path / "report.html", "cargo") == 100
    assert "the first 100 of 128" in (tmp_path / "report.html").read_text("utf-8")


def triples(path):
    with path.open("rb") as file:
        quads = pyoxigraph.parse(file, pyoxigraph.RdfFormat.from_extension(path.suffix[1:]))
        return {(it.subject.value, it.predicate.value.rpartition("/")[2], it.object.value) for it in quads}


@pytest.mark.parametrize("suffix", [".ttl", ".nt", ".rdf", ".jsonld"])
def test_annotations_are_valid_rdf(ships, awkward, tmp_path, suffix):
    path, root = tmp_path / f"all{suffix}", ships.path.parent
    count = export_annotations(ships, path)
    found, kestrel = triples(path), (root / "docs/kestrel.md").as_uri()
    assert len(found) == count
    assert {
        (it[1], it[2]) for it in found if it[0] == kestrel and it[1] in ("mentions", "about", "subjectOf")
    } == {
        *(("mentions", iri(it)) for it in ("Kestrel", "Lindqvist", "Trondheim")),
        ("about", iri("Kestrel")),
        ("subjectOf", (root / "refs/three.txt").as_uri()),
    }
    export_annotations(awkward, path)
    assert set(AWKWARD) <= {it[2] for it in triples(path) if it[1] == "name"}


def test_the_graph_holds_what_the_file_does(ships, tmp_path):
    count = export_annotations(ships, tmp_path / "all.ttl")
    graph = annotation_graph(ships)
    assert len(graph) == count
    assert set(graph) == set(rdflib.Graph().parse(data=(tmp_path / "all.ttl").read_bytes()))


def test_a_concept_whose_iri_is_not_valid_is_still_exported(tmp_path):
    library = build(tmp_path, SHIPS, FLEET + '<http://example.org/100%#a#b> a :Cargo ; rdfs:label "copper" .')
    export_annotations(library, tmp_path / "all.ttl")
    assert "copper" in {it[2] for it in triples(tmp_path / "all.ttl")}


def test_rejected_concepts_and_deleted_documents_are_not_exported(tmp_path):
    library = fleet(tmp_path)
    library.work.reject_concept(str(tmp_path / "docs/kestrel.md"), iri("Trondheim"))
    (tmp_path / "docs/meridian.md").unlink()
    library.update()
    export_annotations(library, tmp_path / "all.nt")
    text = (tmp_path / "all.nt").read_text("utf-8")
    assert iri("Lindqvist") in text
    assert iri("Trondheim") not in text
    assert "meridian.md" not in text


def test_sources_and_the_library_are_never_overwritten(tmp_path):
    library = build(tmp_path, {"page.html": "<p>cargo</p>"}, FLEET)
    (tmp_path / "docs/unindexed.csv").write_text("mine")
    targets = ["docs/page.html", "docs/../docs/unindexed.csv", "library/new.csv", "library/index/new.csv"]
    if os.name == "posix":
        (tmp_path / "link.html").symlink_to(tmp_path / "docs/page.html")
        os.mkfifo(tmp_path / "pipe.csv")
        targets += ["link.html", "pipe.csv"]
    before = contents(tmp_path)
    for target in targets:
        with pytest.raises(ExportError, match="Choose another"):
            export_results(library, tmp_path / target, "cargo")
    with pytest.raises(ExportError, match="source file"):
        export_annotations(library, tmp_path / "ontology.ttl")
    assert contents(tmp_path) == before


def test_annotations_that_are_cancelled_leave_no_draft(ships, tmp_path):
    with pytest.raises(CancelledError):
        export_annotations(ships, tmp_path / "all.ttl", Monitor(cancelled=lambda: True))
    assert contents(tmp_path) == {}


def test_a_cancelled_export_leaves_the_old_file(ships, tmp_path):
    (tmp_path / "old.csv").write_text("old")
    seen = []
    with pytest.raises(CancelledError):
        export_results(
            ships, tmp_path / "old.csv", QUERY, monitor=Monitor(seen.append, lambda: len(seen) == 2)
        )
    assert contents(tmp_path) == {tmp_path / "old.csv": b"old"}


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["a.CSV", "--query", "copper", "--ranker", "bm25"], 0, "Wrote 1 result to a.CSV"),
        (["a.html", "--query", "zebra"], 0, "Wrote 0 results"),
        (["a.ttl"], 0, "triples to a.ttl"),
        (["a.ttl", "--query", "copper"], 1, "takes no --query"),
        (["a.xlsx"], 1, "Give --query"),
        (["a.pdf"], 1, "must end in"),
        (["absent/a.ttl"], 1, "does not exist"),
    ],
)
def test_the_command(ships, tmp_path, monkeypatch, capsys, arguments, status, message):
    monkeypatch.chdir(tmp_path)
    assert main(None, ["export", str(ships.path), *arguments]) == status
    assert message in capsys.readouterr()[status]
    assert (tmp_path / arguments[0]).exists() == (status == 0)
