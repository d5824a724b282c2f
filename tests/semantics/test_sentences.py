import pytest

from ontolens.semantics.english import plural, with_article
from tests.semantics.worlds import from_turtle

ONTOLOGY = """
:Aurora a :Ship; :designedBy :Meyer; :hasFlag :Malta; :inService :Cruising; :tagged :Luxury;
    :launchedIn "1999"^^xsd:gYear; :visits :Kiel; :partOf :Armada .
:Borealis a :Ship; :designedBy :Meyer .
:Comet a :Ship; :hasFlag :Malta .
:Dorado a :Ship; :tagged :Luxury .
:Eagle a :Ship; :launchedIn "1999"^^xsd:gYear .
:Falcon a :Ship; :visits :Kiel; :hasCaptain :Nansen .
:designedBy skos:altLabel "designer" .
:Meyer a :Person . :Nansen a :Person; :bornIn :Oslo . :Luxury a :Tag . :Kiel a :Port . :Oslo a :Port .

:hasTopping owl:inverseOf :isToppingOf .
:Napoli rdfs:subClassOf :Pizza, [owl:onProperty :hasTopping; owl:someValuesFrom :Anchovy] .
:Anchovy rdfs:subClassOf :Fish .

:Tundra a skos:Concept; skos:broader :Biome; skos:related :Frost .
:Biome a skos:Concept . :Frost a skos:Concept .
:Lichen a skos:Concept; skos:broader :Tundra .
"""


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    return from_turtle(tmp_path_factory.mktemp("sentences"), ONTOLOGY)


@pytest.mark.parametrize(
    ("query", "sentence"),
    [
        ("Meyer", "Ships designed by Meyer"),
        ("Malta", "Ships with flag Malta"),
        ("Kiel", "Ships that visit Kiel"),
        ("Armada", "Ships that are part of Armada"),
        ("Aurora", "Designers of Aurora"),
        ("Aurora", "Flags of Aurora"),
        ("Aurora", "Services of Aurora"),
        ("Aurora", "Tags of Aurora"),
        ("Aurora", "Years that Aurora is launched in"),
        ("Aurora", "Ports that Aurora visits"),
        ("Aurora Meyer", "Aurora, designed by Meyer"),
        ("Aurora ship", "Aurora, a Ship"),
        ("Aurora ship", "Ships with the same designer as Aurora"),
        ("Aurora ship", "Ships with the same flag as Aurora"),
        ("Aurora ship", "Ships with the same Tag as Aurora"),
        ("Aurora ship", "Ships launched in the same year as Aurora"),
        ("Aurora ship", "Ships that visit the same Port as Aurora"),
        ("Aurora Borealis", "Designers of both Aurora and Borealis"),
        ("Aurora Falcon", "Ports that Aurora and Falcon visit"),
        ("Meyer Kiel ship", "Ships designed by Meyer and that visit Kiel"),
        ("Oslo ship", "Ships whose captain is a Person born in Oslo"),
        ("Nansen Malta ship", "Ships with flag Malta, and Ships with captain Nansen"),
        ("Falcon person", "People that are captains of Falcon"),
        ("Napoli", "Toppings of Napoli"),
        ("anchovy pizza", "Kinds of Pizza with topping Anchovy"),
        ("fish Napoli", "Kinds of Fish that are toppings of Napoli"),
        ("frost biome", "Topics under Biome related to Frost"),
        ("frost lichen", "Topics broader than Lichen and related to Frost"),
    ],
)
def test_an_interpretation_reads_as_a_sentence(engine, query, sentence):
    assert sentence in [it.text for it in engine.search(query).interpretations]


def test_a_noun_fits_everything_that_fills_the_variable(tmp_path):
    engine = from_turtle(
        tmp_path,
        """:Aurora a :Ferry; :builtAt :Kiel . :Borealis a :Ferry; :builtAt :Kiel .
        :Comet a :Tug; :builtAt :Kiel .
        :Ferry rdfs:subClassOf :Ship . :Tug rdfs:subClassOf :Ship . :Ship rdfs:subClassOf :Vehicle .""",
    )
    assert [it.text for it in engine.search("Kiel").interpretations] == ["Ships built at Kiel"]


def test_plurals_and_articles():
    nouns = ["Person", "body of water", "class", "day", "series", "Q5", "船"]
    assert list(map(plural, nouns)) == ["People", "bodies of water", "classes", "days", "series", "Q5", "船"]
    assert list(map(with_article, ["actor", "unit", "uncle"])) == ["an actor", "a unit", "an uncle"]
