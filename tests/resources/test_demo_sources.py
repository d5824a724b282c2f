"""The demo's ontology, pages and commentaries agree with one another."""

import csv
import json
from importlib.resources import files
from pathlib import Path

import pytest
from rdflib import RDF, RDFS, XSD, Graph, Namespace

DEMO = files("ontolens_resources") / "demo"
FILMS = Namespace("https://example.org/ontolens/films#")
SUBJECTS = Path(__file__).with_name("commentary_subjects.tsv")


@pytest.fixture(scope="module")
def graph():
    return Graph().parse(data=(DEMO / "films.ttl").read_text(encoding="utf-8"), format="turtle")


@pytest.fixture(scope="module")
def pages():
    return {page.name: page.read_text(encoding="utf-8") for page in (DEMO / "Catalogue").iterdir()}


@pytest.fixture(scope="module")
def commentaries():
    lines = (DEMO / "Commentaries.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


def test_each_film_has_one_page_headed_by_its_label(graph, pages):
    expected = [f"# {graph.value(film, RDFS.label)}" for film in graph.subjects(RDF.type, FILMS.Film)]
    assert len(set(expected)) == len(expected) > 100
    assert sorted(text.splitlines()[0] for text in pages.values()) == sorted(expected)


@pytest.mark.parametrize("relation", ["directedBy", "writtenBy", "producedBy", "starring", "hasGenre"])
def test_each_film_is_related_to_named_members_of_the_range(graph, relation):
    expected_class = graph.value(FILMS[relation], RDFS.range)
    assert set(graph.subjects(FILMS[relation])) == set(graph.subjects(RDF.type, FILMS.Film))
    for member in graph.objects(predicate=FILMS[relation]):
        assert graph.value(member, RDF.type, any=False) == expected_class, member
        assert graph.value(member, RDFS.label, any=False), member


def test_each_film_has_one_year(graph):
    for film in graph.subjects(RDF.type, FILMS.Film):
        assert [year.datatype for year in graph.objects(film, FILMS.releasedIn)] == [XSD.gYear], film


@pytest.mark.parametrize("relation", ["starring", "directedBy", "producedBy"])
def test_the_first_example_has_several_films_in_each_reading(graph, relation):
    settings = json.loads((DEMO / "demo.json").read_text(encoding="utf-8"))
    assert settings["examples"][0]["query"] == "Tom Hanks movie"
    assert len(set(graph.subjects(FILMS[relation], FILMS.TomHanks))) > 1


def test_one_page_is_found_by_its_lead_only_through_the_ontology(graph, pages):
    assert (FILMS.Alien, FILMS.starring, FILMS.SigourneyWeaver) in graph
    assert "Weaver" not in pages["alien.md"]


@pytest.mark.parametrize("field", ["_id", "text"])
def test_commentaries_are_distinct(commentaries, field):
    assert len({commentary[field] for commentary in commentaries}) == len(commentaries)


def test_each_commentary_is_labelled_with_a_page_or_with_none(commentaries, pages):
    lines = SUBJECTS.read_text(encoding="utf-8").splitlines()
    rows = list(csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t"))
    assert [identifier for identifier, _ in rows] == [commentary["_id"] for commentary in commentaries]
    assert {page for _, page in rows} <= {"", *pages}
