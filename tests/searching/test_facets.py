"""Which values the facets offer."""

from ontolens import Library
from tests.libraries import FLEET, build, write_files

TAGS = """
:t1 a :Tag ; rdfs:label "adaeze okafor" . :t2 a :Tag ; rdfs:label "the cargo" .
:t3 a :Tag ; rdfs:label "rusty hull" . :t4 a :Tag ; rdfs:label "salt herring" .
:Tides a skos:Concept ; skos:prefLabel "spring tide" .
"""
REPORTS = {
    "a.txt": "Report. Adaeze Okafor saw the cargo, and a rusty hull. Maren Lindqvist agrees.",
    "b.txt": "Report. Adaeze Okafor saw the cargo, and a rusty hull, on a spring tide.",
    "c.txt": "Report. Maren Lindqvist saw a rusty hull and salt herring on a spring tide.",
    "d.txt": "Report. Nothing but a cargo of sand.",
}


def offered(library, query, facet):
    return [(it.label, it.count) for it in library.facets(query)[facet]]


def test_names_and_topics_come_before_tags_and_nothing_is_repeated(tmp_path):
    library = build(tmp_path, REPORTS, FLEET + TAGS)
    *names, tag = offered(library, "report cargo", "concept")
    assert tag == ("rusty hull", 3)
    assert set(names) == {("Adaeze Okafor", 2), ("Maren Lindqvist", 2), ("spring tide", 2)}


def test_a_concept_of_one_hit_is_offered_when_there_is_no_other(tmp_path):
    library = build(tmp_path, REPORTS, FLEET + TAGS)
    assert offered(library, "herring sand", "concept")[0] in [("Maren Lindqvist", 1), ("spring tide", 1)]


def test_folders_are_sources_or_the_branches_of_the_one_that_has_every_hit(tmp_path):
    files = {"top": "ore", "a/one": "ore tin", "a/deep/two": "ore tin", "ab/three": "ore"}
    write_files(tmp_path / "docs", {f"{name}.txt": f"{text} {name}" for name, text in files.items()})
    write_files(tmp_path, {"docs.txt": "coal", "docs/coal.txt": "coal"})
    library = Library.create(
        tmp_path / "library", (), [tmp_path / "docs", tmp_path / "docs.txt"], embeddings=False
    )
    assert [it.documents for it in library.status().sources] == [5, 1]
    assert offered(library, "ore", "folder") == [("docs/a", 2), ("docs/ab", 1)]
    assert offered(library, "tin", "folder") == [("docs/a/deep", 1)]
    assert offered(library, "coal", "folder") == [("docs", 1), ("docs.txt", 1)]
