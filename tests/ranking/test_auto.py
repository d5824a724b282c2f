import json

import pytest
import rdflib

from ontolens.errors import QueryError
from ontolens.results import NoticeKind
from tests.demo import DEMO, build_demo
from tests.libraries import FLEET, PREFIXES, SHIPS, build, found

FILMS = rdflib.Graph().parse(DEMO / "films.ttl")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    return build_demo(tmp_path_factory.mktemp("demo") / "library")


def titles_where(pattern):
    """SPARQL is the oracle."""
    prefix = "PREFIX : <https://example.org/ontolens/films#>"
    rows = FILMS.query(f"{prefix} SELECT ?title WHERE {{ ?film rdfs:label ?title . {pattern} }}")
    return {str(title) for (title,) in rows}


def named(label):
    return next(f"<{it}>" for it, name in FILMS.subject_objects(rdflib.RDFS.label) if str(name) == label)


def having(label, name):
    return f"?film {named(label)} {named(name)} ."


def readings(result):
    return [it.text for it in result.interpretations]


def test_a_name_and_a_class_have_a_reading_for_each_relation(demo):
    result = demo.search("Tom Hanks movie", top=100)
    assert readings(result)[0] == "Films starring Tom Hanks"
    assert {"Films produced by Tom Hanks", "Films directed by Tom Hanks"} <= set(readings(result)[:4])
    assert sum(it.probability for it in result.interpretations) == pytest.approx(1)
    films = titles_where(having("starring", "Tom Hanks"))
    assert {hit.title for hit in result.hits[: len(films)]} == films
    assert "Notes" in demo.search("Tom Hanks movie", ranker="bm25").hits[0].location


@pytest.mark.parametrize(
    ("query", "conditions"),
    [
        ("what did Clint Eastwood direct", [("directed by", "Clint Eastwood")]),
        ("WHICH FILMS DID CLINT EASTWOOD DIRECT", [("directed by", "Clint Eastwood")]),
        ("show me the movies that nora ephron wrote", [("written by", "Nora Ephron")]),
        ("films whose scriptwriter is Nora Ephron", [("written by", "Nora Ephron")]),
        ("hanks and meg ryan movies", [("starring", "Tom Hanks"), ("starring", "Meg Ryan")]),
        ("movies directed by steven speilberg", [("directed by", "Steven Spielberg")]),
        (
            "spielberg directed films with tom hanks",
            [("directed by", "Steven Spielberg"), ("starring", "Tom Hanks")],
        ),
        (
            "sci-fi directed by nolan",
            [("directed by", "Christopher Nolan"), ("has genre", "science fiction")],
        ),
    ],
)
def test_the_answers_lead_however_the_query_is_worded(demo, query, conditions):
    expected = titles_where(" ".join(having(*it) for it in conditions))
    assert len(expected) > 1
    assert {hit.title for hit in demo.search(query, top=len(expected)).hits} == expected


@pytest.mark.parametrize(
    "query",
    [
        "films with the same director as Jaws",
        "what else did the director of jaws direct",
        "more from the director of Jaws",
    ],
)
def test_documents_are_found_that_never_name_the_query(demo, query):
    expected = titles_where(having("directed by", "Steven Spielberg")) - {"Jaws"}
    hits = demo.search(query, top=len(expected)).hits
    assert {hit.title for hit in hits} == expected
    hit = next(it for it in hits if "Jaws" not in demo.preview(it.id).text)
    assert (
        hit.snippet
        == f"Found through the ontology: {hit.title} → directed by → Steven Spielberg ← directed by ← Jaws"
    )
    assert {hit.title, "Steven Spielberg", "Jaws"} <= {node.label for node in hit.evidence.nodes}


@pytest.mark.parametrize(
    ("words", "first", "last"),
    [
        ("from the 1990s", 1990, 1999),
        ("of the 80's", 1980, 1989),
        ("between 1998 and 2004", 1998, 2004),
        ("1998-2004", 1998, 2004),
        ("before 1994", 1000, 1993),
        ("since 2010", 2010, 9999),
    ],
)
def test_a_period_holds_the_answers_to_its_years(demo, words, first, last):
    years = f"?film {named('released in')} ?year . FILTER(str(?year) >= '{first}' && str(?year) <= '{last}')"
    expected = titles_where(f"{having('starring', 'Tom Hanks')} {years}")
    result = demo.search(f"films starring Tom Hanks {words}", top=len(expected))
    assert {hit.title for hit in result.hits} == expected
    assert "released in" in readings(result)[0]
    assert "released in" in {edge.label for edge in result.interpretations[0].diagram.edges}


def test_being_a_film_is_not_enough(demo):
    linked = titles_where('?film ?any ?who . ?who rdfs:label ?name . FILTER(str(?name) = "Sigourney Weaver")')
    for hit in demo.search("Sigourney Weaver movie", top=1000).hits:
        assert hit.title in linked or "Weaver" in demo.preview(hit.id).text


@pytest.mark.parametrize("query", ["a big storm", "what is it about", "her letters", "show me a shipwreck"])
def test_names_do_not_swallow_ordinary_words(demo, query):
    assert demo.search(query).concepts == ()


def test_the_same_words_are_a_name_when_written_as_one(demo):
    assert [it.label for it in demo.search("who directed Her").concepts] == ["Her"]
    assert demo.search("big").hits[0].title == "Big"


def test_the_user_can_keep_one_reading_or_rule_one_out(demo):
    keys = {it.text: it.key for it in demo.search("Tom Hanks movie").interpretations}
    only = demo.search("Tom Hanks movie", only=keys["Films directed by Tom Hanks"], top=2)
    assert [(it.text, it.probability) for it in only.interpretations] == [("Films directed by Tom Hanks", 1)]
    assert {hit.title for hit in only.hits} == titles_where(having("directed by", "Tom Hanks"))
    without = demo.search("Tom Hanks movie", ruled_out=(keys["Films starring Tom Hanks"],))
    assert readings(without)[0] == "Films produced by Tom Hanks"
    assert "Films starring Tom Hanks" not in readings(without)
    assert demo.search("Tom Hanks movie", ruled_out=tuple(keys.values())).hits


def test_the_probabilities_shown_are_those_that_ranked(demo):
    result = demo.search("Tom Hanks movie")
    shown = {it.text: it.probability for it in result.interpretations}
    used = [
        (part.label, factor.value)
        for hit in result.hits
        for part in hit.explanation.children[0].children
        for factor in part.children
        if factor.label.startswith("probability")
    ]
    assert used
    assert all(shown[text] == probability for text, probability in used)


def test_the_user_can_choose_a_sense_or_a_plain_word(demo):
    (alien,) = demo.search("Alien").concepts
    other = alien.other_senses[0]
    assert (alien.label, other.label) == ("Alien", "Aliens")
    assert demo.search("Alien", senses=(("alien", other.iri),)).hits[0].title == "Aliens"
    as_words = demo.search("Tom Hanks movie", words=("Tom Hanks",))
    assert [it.label for it in as_words.concepts] == ["film"]
    with pytest.raises(QueryError, match="no concept"):
        demo.search("Alien", senses=(("alien", "urn:none"),))


def test_importance_reorders_only_hits_of_nearly_equal_relevance(demo):
    hits = demo.search("Tom Hanks movie", top=200).hits
    assert any(hit.moved for hit in hits)
    best = max(hit.relevance for hit in hits)
    for place, hit in enumerate(hits):
        assert all(later.relevance <= hit.relevance + 0.05 * best for later in hits[place:])


def test_every_example_of_the_demo_has_results(demo):
    for example in json.loads((DEMO / "demo.json").read_text("utf-8"))["examples"]:
        assert demo.search(example["query"]).hits, example


def test_with_no_concept_it_is_the_text_ranker_and_says_so(demo):
    result = demo.search("mechanical shark")
    assert result.hits[0].title == "Jaws"
    assert [it.kind for it in result.notices] == [NoticeKind.NO_CONCEPT]


def test_a_document_that_the_ontology_lacks_beats_half_an_answer(tmp_path):
    unknown = {"heron.md": "# Blue Heron\nOn the Blue Heron, Adaeze Okafor sailed with Maren Lindqvist."}
    library = build(tmp_path, SHIPS | unknown, FLEET)
    result = library.search("Adaeze Okafor Maren Lindqvist ship")
    assert result.hits[0].title == "Blue Heron"
    assert set(readings(result)) == {"Ships with captain Adaeze Okafor", "Ships with captain Maren Lindqvist"}


def test_two_steps_need_no_words_where_there_is_no_shorter_way(tmp_path):
    ports = {
        "a.md": "# Valparaíso\nValparaíso lies in Chile.",
        "b.md": "# Trondheim\nTrondheim lies in Norway.",
    }
    assert found(build(tmp_path, SHIPS | ports, FLEET), "Maren Lindqvist port")[0] == "b"


def test_a_broader_term_finds_documents_on_its_members(tmp_path):
    thesaurus = f"""{PREFIXES}
    :Vehicle skos:prefLabel "vehicles" . :Lorry skos:prefLabel "lorry" ; skos:broader :Vehicle .
    :Tanker skos:prefLabel "fuel tanker" ; skos:broader :Lorry . :Bridge skos:prefLabel "bridges" ."""
    texts = {
        "a.txt": "Two lorries waited.",
        "b.txt": "A fuel tanker overturned.",
        "c.txt": "The bridge is shut.",
    }
    assert sorted(found(build(tmp_path, texts, thesaurus), "vehicle")) == ["a", "b"]


def test_embeddings_add_meaning_and_synonyms_and_leave_names_alone(tmp_path, demo, embedding_model):
    library = build_demo(tmp_path / "library", embeddings=True)
    query = "extinct reptiles"
    assert not demo.search(query).hits
    best = library.search(query).hits[0]
    assert best.title == "Jurassic Park"
    assert {"Meaning", "Feedback"} <= {part.label for part in best.explanation.children}
    assert best.explanation.value == pytest.approx(best.relevance)
    assert not library.search("qzxwv jjkpf").hits
    assert library.rank("Tom Hanks movie") == demo.rank("Tom Hanks movie")
    assert readings(library.search("films that Tom Hanks penned"))[0] == "Films written by Tom Hanks"


PLANT = f"""{PREFIXES}
:Valve rdfs:label "valve" . :Incident rdfs:label "incident" . :Supplier rdfs:label "supplier" .
:part rdfs:label "affected part" . :suppliedBy rdfs:label "supplied by" . :number rdfs:label "part number" .
:gate a :Valve ; rdfs:label "Gate valve" ; :number "XR-200" ; :suppliedBy :norvik .
:check a :Valve ; rdfs:label "Check valve" ; :number "CV-15" ; :suppliedBy :kessler .
:norvik a :Supplier ; rdfs:label "Norvik Hydraulics AS" .
:kessler a :Supplier ; rdfs:label "Kessler Dichtungen GmbH" .
:leak a :Incident ; rdfs:label "INC-1041" ; :part :gate .
:fire a :Incident ; rdfs:label "INC-1077" ; :part :pump .
:pump rdfs:label "Feed pump" .
"""
PLANT_PAPERS = {
    "leak.md": "# INC-1041\nWater was found on the floor.",
    "fire.md": "# INC-1077\nSmoke came from the motor.",
    "sheet.md": "# Gate valve\nIt is made of bronze and rated to 16 bar.",
    "recall.md": "# Notice\nReturn every XR-200 made in May. There is a recall.",
    "order.md": "# Order\nWe asked Norvik Hydraulics for a gate valve.",
    "late.md": "# Delay\nKessler Dichtungen is late again.",
    "lunch.md": "# Canteen\nThe bread supplier has changed, after an incident.",
}


@pytest.fixture(scope="module")
def plant(tmp_path_factory):
    return build(tmp_path_factory.mktemp("plant"), PLANT_PAPERS, PLANT)


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("valve incidents", "leak"),  # two classes meet through their members
        ("gate valve Norvik Hydraulics", "order"),  # naming both beats being about one
        ("gate valve recall", "recall"),  # a part's number names it, and the other word counts
        ("Kessler Dichtungen GmbH", "late"),
        ("who supplies the check valve", "late"),  # it only names the answer
    ],
)
def test_queries_about_a_plant(plant, query, first):
    assert found(plant, query)[0] == first


def test_what_is_not_understood_is_said(plant):
    assert NoticeKind.NOT_UNDERSTOOD in dict(plant.search("valves not supplied by Norvik Hydraulics").notices)
    assert "zirconium" in dict(plant.search("zirconium suppliers").notices)[NoticeKind.UNKNOWN_WORD]


def test_with_no_ontology_embeddings_do_not_mistake_one_name_for_another(tmp_path, embedding_model):
    texts = {
        "her": "The harbour dredging was put off until spring, on the advice of Maria Lindqvist and others.",
        "namesake": "A report by Maria Lindgren.",
        "another": "This is what Marie Lindstrom wrote.",
        "unrelated": "The canteen closes early on Friday.",
    }
    library = build(tmp_path, texts)
    library.update(embeddings=True)
    ranked = found(library, "maria lindqvist")
    assert ranked == ["her", "namesake"]
    best, namesake = (
        {part.label: part.value for part in hit.explanation.children}
        for hit in library.search("maria lindqvist").hits
    )
    assert best["Meaning"] > namesake["Meaning"]
    assert found(library, "cafeteria opening hours") == ["unrelated"]
