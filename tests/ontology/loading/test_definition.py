"""What becomes a concept, a name and an edge."""

import pytest

from ontolens.ontology.model import Kind
from tests.ontology.loading.helpers import turtle


def test_kinds(tmp_path):
    view = turtle(
        tmp_path,
        """:Declared a owl:Class . :thing a :Used . :Lower rdfs:subClassOf owl:Thing .
        :topic a skos:Concept ; skos:broader :untyped . :lone a owl:NamedIndividual .""",
    )
    assert view.kinds == {
        **dict.fromkeys(["Declared", "Used", "Lower"], Kind.CLASS),
        **dict.fromkeys(["topic", "untyped"], Kind.TOPIC),
        **dict.fromkeys(["thing", "lone"], Kind.INDIVIDUAL),
    }
    assert view.parents == {("thing", "Used"), ("topic", "untyped")}


@pytest.mark.parametrize(
    "statements",
    [
        ':o a owl:Ontology ; dc:title "Ships" ; dc:creator :someone .',
        ':s a skos:ConceptScheme ; rdfs:label "Ships" . :a skos:inScheme :s .',
        ':g a skos:Collection ; rdfs:label "Group" ; skos:member :a .',
        ':p a owl:ObjectProperty ; rdfs:label "p" ; :curator :someone .',
        ':a :p [ rdfs:label "anonymous" ] .',
        ":old a owl:Class ; owl:deprecated true ; rdfs:subClassOf :a . :a :p :old .",
        ":old rdfs:subClassOf obo:ObsoleteClass .",
        ":a rdfs:seeAlso :b ; rdfs:isDefinedBy :b ; foaf:homepage :b .",
        ":a prov:wasDerivedFrom :b ; dc:source :b .",
        ":a dc:creator :editor ; skos:exactMatch :elsewhere ; dc:created '2001-02-03'^^xsd:date .",
        ":link rdfs:subPropertyOf rdfs:seeAlso . :a :link :b .",
        ":status a owl:AnnotationProperty . :a :status 'draft' .",
        ":a :signature <http://example.org/a.svg> .",
        ":a :p :a ; rdfs:subClassOf :a .",
        ":Age owl:equivalentClass [ a rdfs:Datatype ] .",
    ],
)
def test_machinery_and_bookkeeping_are_left_out(tmp_path, statements):
    view = turtle(tmp_path, f":a a owl:Class . {statements}")
    assert view.content == ({"a": Kind.CLASS}, {"a": {"a"}}, set(), set(), set())


def test_dublin_core_states_facts_about_individuals(tmp_path):
    view = turtle(tmp_path, ":book dc:creator :Ann ; dc:created '1851-10-18'^^xsd:date .")
    assert view.edges == {("book", "creator", "Ann"), ("book", "created", "1851")}


@pytest.mark.parametrize(
    "statements",
    [
        *(
            f':a {term} "Tern" .'
            for term in ["rdfs:label", "skos:prefLabel", "schema:name", "foaf:name", "dc:title"]
        ),
        ':a xl:prefLabel :l . :l a xl:Label ; xl:literalForm "Tern"@en .',
        ':called rdfs:subPropertyOf [ rdfs:subPropertyOf rdfs:label ] . :a :called "Tern" .',
        ':a :name "Tern" .',
        ':a :title " Tern\\n" .',
    ],
)
def test_where_labels_come_from(tmp_path, statements):
    assert turtle(tmp_path, statements).names == {"Tern": {"Tern"}}


def test_every_name_is_kept_once(tmp_path):
    view = turtle(
        tmp_path,
        """:c1 skos:prefLabel "~ Mars  (planet)"@en ; rdfs:label "Mars"@en, "Marte"@es ; :nameZh "火星" ;
        skos:altLabel "Red Planet" ; skos:hiddenLabel "Marz" ; obo:hasExactSynonym "Sol IV" ;
        skos:notation "P4.1", "4" ; rdfs:comment "Cold" .""",
    )
    assert sorted(view.ontology.names) == sorted(
        ["~ Mars (planet)", "Mars", "Marte", "火星", "Red Planet", "Marz", "Sol IV", "P4.1"]
    )
    assert view.ontology.labels == ["~ Mars (planet)"]
    assert view.report.languages == ("en", "es", "zh")


@pytest.mark.parametrize(
    ("label", "others"),
    [
        ("Mars (planet)", {"Mars"}),
        ("~ absorbers", {"absorbers"}),
        ("火星（行星）", {"火星"}),
        ("RadioStation", {"Radio Station"}),
        *(
            (label, set())
            for label in [".NET", "poly(ethylene)", "McDonald", "(untitled)", "<b>x</b>", "=1+1"]
        ),
    ],
)
def test_bare_forms(tmp_path, label, others):
    assert turtle(tmp_path, f':c1 rdfs:label "{label}" .').names == {label: {label, *others}}


@pytest.mark.parametrize(
    ("part", "name"),
    [
        ("onto#RedWine", "Red Wine"),
        ("XMLParser/", "XML Parser"),
        ("Paul_McCartney", "Paul McCartney"),
        ("%E5%8C%97%E4%BA%AC", "北京"),
        ("导数", "导数"),
        ("XR-200", "XR-200"),
        ("Category:Lakes_of_Peru", "Lakes of Peru"),
    ],
)
def test_names_in_iris(tmp_path, part, name):
    assert turtle(tmp_path, f"<http://example.org/{part}> a owl:Class .").names == {name: {name}}


def test_an_iri_of_words_names_what_has_no_label_in_the_language(tmp_path):
    view = turtle(
        tmp_path,
        ':RedWine rdfs:label "Tinto"@pt . :c7 rdfs:label "Branco"@pt . :Film skos:altLabel "movie" .',
    )
    assert view.names == {"Tinto": {"Tinto", "Red Wine"}, "Branco": {"Branco"}, "Film": {"Film", "movie"}}


@pytest.mark.parametrize(
    ("labels", "shown"),
    [
        ('"Schiff"@de-CH, "boat", "ship"@en, "navire"@fr', "Schiff"),
        ('"boat", "ship"@en, "navire"@fr', "boat"),
        ('"ship"@en, "barco"@ca', "ship"),
        ('"navire"@fr', "navire"),
    ],
)
def test_the_language_picks_the_label(tmp_path, labels, shown):
    view = turtle(tmp_path, f':c1 rdfs:label {labels} ; skos:altLabel "Kahn"@de .', language="de")
    assert view.ontology.labels == [shown]


@pytest.mark.parametrize(
    ("statement", "value"),
    [
        (':p "1994"^^xsd:gYear', "1994"),
        (':p "1994-07-06T10:00:00Z"^^xsd:dateTime', "1994"),
        (':p "6 July 1994"', "1994"),
        (":p 1994", "1994"),
        (":founded 1066", "1066"),
        (":partNumber 48213", "48213"),
        (':p "XR-200"', "XR-200"),
        (':p "sea green"@en', "sea green"),
        (":price 1994", None),
        (":p 48213", None),
        (":p 12.5", None),
        (':p "12 kg"', None),
        (":p true", None),
        (':p "https://example.org/a"', None),
        (':p "It sank in a storm off the cape."', None),
        (':description "Small"', None),
        (':lastModified "1994-07-06"^^xsd:date', None),
        ('obo:hasDbXref "Book:12"', None),
    ],
)
def test_values(tmp_path, statement, value):
    view = turtle(tmp_path, f":a a owl:Thing ; {statement} .")
    assert view.kinds == {"a": Kind.INDIVIDUAL} | ({value: Kind.VALUE} if value else {})
    assert [target for _, _, target in view.edges] == ([value] if value else [])


def test_a_value_is_one_concept_however_it_is_written(tmp_path):
    view = turtle(tmp_path, ':a :year 1994 . :b :born "1994-01-02"^^xsd:date .')
    assert view.edges == {("a", "year", "1994"), ("b", "born", "1994")}
    assert view.report.concepts == 3


def test_a_title_is_a_value_of_what_has_a_name(tmp_path):
    assert turtle(tmp_path, ':a :name "Ann" ; :title "Pilot" .').edges == {("Ann", "title", "Pilot")}


def test_restrictions_and_intersections(tmp_path):
    view = turtle(
        tmp_path,
        """:A rdfs:subClassOf [ owl:onProperty :hasTopping ; owl:someValuesFrom :B ],
            [ owl:onProperty :only ; owl:allValuesFrom :B ],
            [ owl:onProperty [ owl:inverseOf :serves ] ; owl:hasValue :cafe ],
            [ owl:onProperty :colour ; owl:hasValue "red" ],
            [ owl:intersectionOf ( :C [ owl:intersectionOf ( :D ) ] ) ],
            [ owl:unionOf ( :B :E ) ] .""",
    )
    assert view.edges == {("A", "has topping", "B"), ("cafe", "serves", "A"), ("A", "colour", "red")}
    assert view.parents == {("A", "C"), ("A", "D")}


def test_definitions_by_union_enumeration_and_equivalence(tmp_path):
    view = turtle(
        tmp_path,
        ":U owl:equivalentClass [ owl:unionOf (:A :B) ] . :E owl:oneOf (:x) . :P owl:equivalentClass :Q .",
    )
    assert view.parents == {("A", "U"), ("B", "U"), ("x", "E"), ("P", "Q"), ("Q", "P")}


def test_cycles_finish(tmp_path):
    view = turtle(
        tmp_path,
        """:Ship skos:broader :Vessel . :Vessel skos:broader :Ship .
        :p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :p . :Ship :p :Vessel .
        :Ship rdfs:subClassOf _:x . _:x owl:intersectionOf _:l . _:l rdf:first _:x ; rdf:rest _:l .""",
    )
    assert view.parents == {("Ship", "Vessel"), ("Vessel", "Ship")}


def test_a_property_and_its_inverse_are_one_relation(tmp_path):
    view = turtle(
        tmp_path,
        """:directedBy owl:inverseOf :made . :made rdfs:label "directed" ; skos:altLabel "helmed" .
        :film :directedBy :ann . :ann :made :film, :sequel .""",
    )
    assert view.edges == {("film", "directed by", "ann"), ("sequel", "directed by", "ann")}
    [relation] = view.ontology.relations
    assert (relation.inverse_label, relation.names) == ("directed", ("directed", "directed by", "helmed"))


@pytest.mark.parametrize(
    ("schema", "predicate"),
    [("", "skos:related"), (":p a owl:SymmetricProperty .", ":p"), (":p owl:inverseOf :p .", ":p")],
)
def test_a_symmetric_relation_has_each_pair_once(tmp_path, schema, predicate):
    ontology = turtle(tmp_path, f"{schema} :a {predicate} :b . :b {predicate} :a .").ontology
    assert ontology.edges.tolist() == [[0, 0, 1]]
    assert ontology.relations[0].symmetric


def test_same_as_merges_under_the_iri_that_has_a_name(tmp_path):
    view = turtle(tmp_path, ':a owl:sameAs :b . :c owl:sameAs :b ; rdfs:label "Sea" . :a :p :c, :d .')
    assert view.ontology.iris == ["http://example.org/c", "http://example.org/d"]
    assert view.edges == {("Sea", "p", "d")}


def test_domains_and_ranges_give_class_edges(tmp_path):
    view = turtle(
        tmp_path,
        """:owns rdfs:domain [ owl:unionOf (:Firm :Person) ] ; rdfs:range :Firm .
        :age rdfs:domain :Person ; rdfs:range xsd:integer .""",
    )
    assert view.class_edges == {("Firm", "owns", "Firm"), ("Person", "owns", "Firm")}
    assert list(view.relations) == ["owns"]


def test_a_wikibase_dump_gives_its_entities_only(tmp_path):
    view = turtle(
        tmp_path,
        """@prefix wikibase: <http://wikiba.se/ontology#> .
        @prefix wdt: <http://www.wikidata.org/prop/direct/> .
        :Q1 a wikibase:Item ; rdfs:label "Ann"@en ; wdt:P31 :Q5 ; wdt:P19 :Q2 ; wdt:P214 "n8007" ;
            :P19 :claim .
        :claim a wikibase:Statement ; :value :Q2 .
        :born a wikibase:Property ; rdfs:label "place of birth"@en ; wikibase:directClaim wdt:P19 .
        :page a schema:Article ; schema:about :Q1 ; schema:name "Ann"@en ; schema:isPartOf :site .
        :site wikibase:wikiGroup "wikipedia" .
        :data a schema:Dataset ; schema:about :Q1 ; wikibase:statements 3 .""",
    )
    assert set(view.kinds) == {"Ann", "Q2", "Q5"}
    assert (view.edges, view.parents) == ({("Ann", "place of birth", "Q2")}, {("Ann", "Q5")})
