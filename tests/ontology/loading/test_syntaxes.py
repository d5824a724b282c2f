import gzip

import pytest
import rdflib
from pyoxigraph import DefaultGraph, NamedNode, Quad, RdfFormat, parse, serialize

from ontolens.errors import OntologyError
from ontolens.ontology.loading import load_ontology, save_graph
from ontolens.ontology.model import Kind
from tests.ontology.loading import samples
from tests.ontology.loading.helpers import PREFIXES, View, load, turtle, write

GRAPH = rdflib.Graph().parse(data=samples.TURTLE, format="turtle")
RDF_XML = GRAPH.serialize(format="xml")


def in_graphs(syntax):
    """The first statements are in no named graph, so the file starts like Turtle or N-Triples."""
    quads = [
        Quad(*quad.triple, NamedNode("http://example.org/graph") if place > 5 else DefaultGraph())
        for place, quad in enumerate(parse(samples.TURTLE, RdfFormat.TURTLE))
    ]
    return serialize(quads, format=syntax).decode()


SYNTAXES = {
    "turtle": samples.TURTLE,
    "n-triples": GRAPH.serialize(format="nt"),
    "rdf/xml": RDF_XML,
    "json-ld": serialize(parse(samples.TURTLE, RdfFormat.TURTLE), format=RdfFormat.JSON_LD).decode(),
    "trig": in_graphs(RdfFormat.TRIG),
    "n-quads": in_graphs(RdfFormat.N_QUADS),
    "functional": samples.FUNCTIONAL,
    "owl/xml": samples.OWL_XML,
    "obo": samples.OBO,
}
SAVINGS = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("utf-8", "utf-16").encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}
SHIP, MOTOR = "Étoile du Léman", "Zürich & Söhne"


def assert_is_the_sample(view):
    classes = dict.fromkeys(["vessel", "engine", "steamer"], Kind.CLASS)
    assert view.kinds == classes | {SHIP: Kind.INDIVIDUAL, MOTOR: Kind.INDIVIDUAL, "1910": Kind.VALUE}
    assert view.names["steamer"] == {"steamer", 'the "smoker"'}
    assert view.edges == {
        ("steamer", "has part", "engine"),
        (SHIP, "has part", MOTOR),
        (SHIP, "built", "1910"),
    }
    assert view.class_edges == {("vessel", "has part", "engine")}
    assert view.parents == {("steamer", "vessel"), (SHIP, "steamer"), (MOTOR, "engine")}
    assert view.relations["has part"].inverse_label == "part of"


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_syntax_named_owl_gives_the_same_ontology(tmp_path, syntax, saving):
    assert_is_the_sample(load(tmp_path, SAVINGS[saving](SYNTAXES[syntax])))


@pytest.mark.parametrize("encoding", ["ISO-8859-1", "GB18030"])
@pytest.mark.parametrize("syntax", ["rdf/xml", "owl/xml"])
def test_xml_is_read_in_the_encoding_that_it_declares(tmp_path, syntax, encoding):
    assert_is_the_sample(load(tmp_path, SYNTAXES[syntax].replace("utf-8", encoding).encode(encoding)))


@pytest.mark.parametrize("saving", ["bom", "gzip"])
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_a_file_too_large_to_hold_is_streamed(tmp_path, monkeypatch, syntax, saving):
    monkeypatch.setattr("ontolens.ontology.loading.readers.source.MAX_DECODED_BYTES", 100)
    assert_is_the_sample(load(tmp_path, SAVINGS[saving](SYNTAXES[syntax])))


@pytest.mark.parametrize("syntax", ["rdf/xml", "owl/xml", "json-ld", "functional"])
def test_a_file_cut_short_anywhere_is_refused(tmp_path, syntax):
    text = SYNTAXES[syntax].rstrip()
    for end in [*range(0, len(text), 97), len(text) - 1]:
        with pytest.raises(OntologyError, match=r"ontology\.owl"):
            load(tmp_path, text[:end])


def test_an_rdflib_graph_loads(tmp_path):
    save_graph(GRAPH, tmp_path / "graph")
    assert_is_the_sample(View(load_ontology([tmp_path / "graph"])))


def test_a_graph_that_cannot_be_saved_is_refused(tmp_path):
    with pytest.raises(OntologyError, match="can't be saved"):
        save_graph(GRAPH, tmp_path / "missing" / "graph")


def test_entities_may_nest_and_be_in_single_quotes(tmp_path):
    doctype = (
        "<!DOCTYPE rdf:RDF [<!-- <a> --> <!ENTITY h 'http://'> <!ENTITY e '&h;example.org/'>]>\n<rdf:RDF"
    )
    text = RDF_XML.replace('about="http://example.org/', 'about="&e;').replace("<rdf:RDF", doctype)
    assert_is_the_sample(load(tmp_path, text))


def test_relative_iris_do_not_depend_on_the_folder(tmp_path):
    here, there = (turtle(tmp_path / folder, "<#a> :p <#b> .").ontology for folder in ("here", "there"))
    assert here.iris == there.iris
    assert here.labels == ["a", "b"]


def test_the_schema_org_context_needs_no_fetching(tmp_path):
    text = (
        '{"@context": "https://schema.org", "@id": "http://example.org/a", "@type": "Boat", "name": "Tern"}'
    )
    assert load(tmp_path, text).parents == {("Tern", "Boat")}


def test_obo_ids_are_names_and_give_the_iris_of_the_owl_edition(tmp_path):
    view = load(tmp_path, "[Term]\nid: SEA:0001\nname: tide\nrelationship: part_of SEA:0002 ! sea\n")
    assert view.ontology.iris == [f"http://purl.obolibrary.org/obo/SEA_000{n}" for n in (1, 2)]
    assert view.names["tide"] == {"tide", "SEA:0001"}
    assert view.edges == {("tide", "part of", "SEA 0002")}


def entity_bomb():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return RDF_XML.replace("<rdf:RDF", f'<!DOCTYPE r [<!ENTITY e0 "ha">{entities}]><rdf:RDF a="&e12;"')


PROSE = (
    "Ships are old, and so are boats.\nSome sail, but most of them now have engines.\nWe like both, really.\n"
)
REFUSED = {
    "empty": ("", "empty"),
    "only prefixes": (PREFIXES, "empty"),
    "only properties": (PREFIXES + ":p a owl:ObjectProperty .", "no concept"),
    "web page": ("<!DOCTYPE html>\n<html><body><p>Ships</body></html>", "web page"),
    "prose": (PROSE, "not an ontology"),
    "jottings": ("We met, and talked\nAgreed to wait, then call\nNext week, maybe\n", "not an ontology"),
    "deep triple terms": (
        "<a:a> <a:p> " + "<<( <a:a> <a:p> " * 200 + "1" + ")>>" * 200,
        "limit of 100 levels",
    ),
    "one line of prose": ("Nothing to see here", "not an ontology"),
    "other xml": ('<?xml version="1.0"?><ships><ship name="Tern"/></ships>', "neither RDF/XML nor OWL/XML"),
    "other json": ('{"ships": [{"name": "Tern"}]}', "no concept"),
    "binary": (bytes(range(256)) * 4, "not an ontology"),
    "manchester": ("Prefix: : <http://example.org/>\nClass: Ship\n", "Manchester.*Protégé"),
    "bad turtle": (PREFIXES + ":a :p :b .\n:a :p [ :q :c . ] .", "line 14: .*Turtle"),
    "no prefix": ("ex:a ex:p ex:b .\n", "line 1: .*ex:"),
    "bad n-quads": ("<a:a> <a:p> <a:b> <a:g> .\n<a:a> <a:p> .\n", "line 2: .*N-Quads"),
    "bad xml": ("\n" + RDF_XML.replace("<rdf:RDF", "<rdf:RDF <"), "line 3: "),
    "bad json": ('{"@id": "a:b",\n}', "line 2: "),
    "bad obo": ("[Term]\nid: A:1\nstray words\n", "line 3: .*OBO"),
    "obo with no id": ("format-version: 1.2\n[Term]\nname: tide\n", "line 2: .*no id"),
    "bad functional": ("Ontology(\nSubClassOf(<a:a>)\n)", "line 2: .*SubClassOf"),
    "unknown prefix": ("Ontology(\n\nDeclaration(Class(sea:Tide)))", 'line 3: .*"sea:"'),
    "cut gzip": (gzip.compress(samples.TURTLE.encode())[:-30], "cut short"),
    "entity bomb": (entity_bomb(), "limit of 2,000 characters"),
    "entity loop": ('<!DOCTYPE r [<!ENTITY a "&b;"><!ENTITY b "&a;">]><r/>', "limit of 100 levels"),
    "external entity": ('<!DOCTYPE r [<!ENTITY e SYSTEM "other.txt">]><r>&e;</r>', "another file"),
    "deep json": ("[" * 5000 + '{"a": 1}' + "]" * 5000, "limit of 100 levels"),
    "deep functional": ("Ontology(" + "ObjectUnionOf(" * 5000, "limit of 100 levels"),
    "deep owl/xml": (
        '<Ontology xmlns="http://www.w3.org/2002/07/owl#">' + "<a>" * 5000 + "</a>" * 5000 + "</Ontology>",
        "limit of 100 levels",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, case):
    content, cause = REFUSED[case]
    with pytest.raises(OntologyError, match=rf"^ontology\.owl.*{cause}"):
        load(tmp_path, content)


def test_gzip_expansion_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr("ontolens.ontology.loading.readers.source.MAX_DECODED_BYTES", 2**17)
    with pytest.raises(OntologyError, match="limit of 200 times"):
        load(tmp_path, gzip.compress(samples.TURTLE.encode() + b"\n" * 2**21))


def test_what_is_not_a_file_is_refused(tmp_path):
    for paths, cause in (
        ([tmp_path / "gone.ttl"], "no such file"),
        ([tmp_path], "not a file"),
        ([], "No ontology"),
    ):
        with pytest.raises(OntologyError, match=cause):
            load_ontology(paths)


def test_one_bad_file_among_good_ones_is_refused(tmp_path):
    paths = [write(tmp_path / "good.ttl", samples.TURTLE), write(tmp_path / "letter.txt", PROSE)]
    with pytest.raises(OntologyError, match=r"^letter\.txt"):
        load_ontology(paths)
