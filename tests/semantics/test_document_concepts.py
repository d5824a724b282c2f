import random

import numpy as np
import pytest

from ontolens.ontology.compiled import CompiledOntology, compile_ontology
from ontolens.ontology.loading import load_ontology
from ontolens.semantics.document_concepts import annotate
from ontolens.store.rows import Row
from ontolens.store.segment import Draft, analyse_drafts
from ontolens.text.languages import language_for
from tests.demo import DEMO
from tests.libraries import PREFIXES

ONTOLOGY = f"""{PREFIXES}
:Ship rdfs:label "ship" . :Planet rdfs:label "planet" . :Metal rdfs:label "metal" .
:Hope a :Ship ; rdfs:label "Hope" ; :captain :Okafor ; :mate :Lindqvist ; :cook :Brennan .
:It a :Ship ; rdfs:label "It" ; :captain :Lindqvist .
:Star a :Ship ; rdfs:label "The Meridian Star" ; :captain :Brennan ; :mate :Tanaka ; :tag :okaforTag .
:Okafor a :Person ; rdfs:label "Adaeze Okafor" . :OkaforJr a :Person ; rdfs:label "Chidi Okafor" .
:Lindqvist a :Person ; rdfs:label "Maren Lindqvist" . :Brennan a :Person ; rdfs:label "Siobhan Brennan" .
:Tanaka a :Person ; rdfs:label "Yuki Tanaka" . :Novak a :Person ; rdfs:label "Ilse Novak" .
:okaforTag a :Tag ; rdfs:label "chidi okafor" .
:Mercury1 a :Planet ; rdfs:label "Mercury" . :Venus a :Planet ; rdfs:label "Venus" .
:Mercury2 a :Metal ; rdfs:label "Mercury" ; :foundIn :Cinnabar . :Cinnabar rdfs:label "Cinnabar" .
:Lorry a skos:Concept ; skos:prefLabel "Lorry" . :Attack a skos:Concept ; skos:prefLabel "heart attack" .
:Heart a skos:Concept ; skos:prefLabel "heart" . :Aids a skos:Concept ; skos:prefLabel "AIDS" .
:Beijing rdfs:label "北京"@zh .
"""


def compiled(folder, source):
    compile_ontology(load_ontology([source]), language_for("en"), folder / "compiled")
    return CompiledOntology(folder / "compiled")


@pytest.fixture(scope="module")
def ontology(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ontology")
    (folder / "source.ttl").write_text(ONTOLOGY, "utf-8")
    return compiled(folder, folder / "source.ttl")


def annotated(ontology, documents):
    drafts = [Draft(Row("", 0, 0, record_id="x", title=title), [text]) for title, text in documents]
    return annotate(analyse_drafts(drafts)[0], ontology)


def name(ontology, concept):
    return ontology.graph.iris[concept].rpartition("/")[2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Two lorries and a ship.", "Lorry Ship"),
        ("A heart attack.", "Attack"),
        ("His heart. Attack followed.", "Heart"),
        ("It is so, and we hope it lasts.", ""),
        ("We hope that Yuki Tanaka comes.", "Tanaka"),
        ("They boarded the Hope.", "Hope"),
        ("So Adaeze Okafor took the hope to sea.", "Okafor Hope"),
        ("They boarded It at dawn.", ""),
        ("Then Maren Lindqvist boarded It at dawn, and it sank.", "Lindqvist It"),
        ("We met Hope Whitfield there.", ""),
        ("Hearing aids help.", ""),
        ("Deaths from AIDS fell.", "Aids"),
        ("We met Adaeze Okafor. Later Okafor left.", "Okafor Okafor"),
        ("We met Okafor.", ""),
        ("Both Mercury and Venus were up.", "Mercury1 Venus"),
        ("They get Mercury from Cinnabar.", "Mercury2 Cinnabar"),
        ("Aboard Meridian Star all was well.", "Star"),
        ("We met Chidi Okafor.", "OkaforJr okaforTag"),
        ("we met yuki tanaka", "Tanaka"),
        ("我们明天在北京开会", "Beijing"),
    ],
)
def test_mentions(ontology, text, expected):
    mentions, _ = annotated(ontology, [("", text)])
    assert [name(ontology, it) for it in mentions.concepts] == expected.split()


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        ("Hope", "She is an old trawler.", "Hope"),
        ("", "We sailed with Adaeze Okafor, Maren Lindqvist and Siobhan Brennan.", "Hope"),
        ("A wet week", "On the Meridian Star with Yuki Tanaka.", "Star"),
        ("Blue Heron", "Blue Heron is crewed by Adaeze Okafor and Maren Lindqvist.", None),
        ("Hope", "Hope is a play by Ilse Novak, Yuki Tanaka and Chidi Okafor on the Meridian Star.", None),
        ("", "Two lorries waited.", None),
    ],
)
def test_subjects(ontology, title, text, expected):
    _, subjects = annotated(ontology, [(title, text)])
    sure = [name(ontology, it) for it in subjects.concepts[subjects.weights > 0.5]]
    assert sure == ([expected] if expected else [])


def test_a_document_is_annotated_alike_in_any_batch(tmp_path):
    ontology = compiled(tmp_path, DEMO / "films.ttl")
    pages = [path.read_text("utf-8")[2:].split("\n", 1) for path in sorted((DEMO / "Catalogue").iterdir())]
    documents = [*random.Random(5).sample([*pages, *(("", text) for _, text in pages)], 40), ("", "")]
    together = annotated(ontology, documents)
    assert len(together[0].rows) > 200
    for row, document in enumerate(documents):
        for whole, alone in zip(together, annotated(ontology, [document]), strict=True):
            for column, own in zip(whole[1:], alone[1:], strict=True):
                np.testing.assert_allclose(column[whole.rows == row], own)


def test_passing_over_unlikely_bearers_of_a_common_surname_changes_nothing(tmp_path, monkeypatch):
    people = [
        f"{given}{letter} {last}"
        for given in ("Ad", "Il")
        for letter in "abcdefghijklmnop"
        for last in ("Okafor", "Novak")
    ]
    ships = [f"Kestrel{letter}" for letter in "abcdefgh"]
    chance = random.Random(0)
    statements = [f':p{number} a :Person ; rdfs:label "{it}" .' for number, it in enumerate(people)]
    statements += [
        f':{ship} a :Ship ; rdfs:label "{ship}" ; :crew :p{person} .'
        for ship in ships
        for person in chance.sample(range(len(people)), 3)
    ]
    (tmp_path / "crews.ttl").write_text("\n".join([PREFIXES, *statements]), "utf-8")
    crews = compiled(tmp_path, tmp_path / "crews.ttl")
    names = [*people[::4], *ships, *["Okafor", "Novak"] * 8]
    documents = [("", " met ".join(chance.choices(names, k=6))) for _ in range(200)]

    mentions, subjects = annotated(crews, documents)
    assert ((mentions.lengths == 1) & [name(crews, it)[0] == "p" for it in mentions.concepts]).sum() > 100
    monkeypatch.setattr("ontolens.semantics.sightings.MOST_BEARERS", len(people))
    every_bearer = annotated(crews, documents)
    np.testing.assert_equal((mentions, subjects), every_bearer)
