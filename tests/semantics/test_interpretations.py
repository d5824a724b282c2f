from itertools import product

import pytest

from ontolens.ranking.rankers.scrd_relevance import LIMITS
from ontolens.semantics.connection import connect
from tests.semantics import oracle
from tests.semantics.oracle import SCHEMA, World
from tests.semantics.worlds import (
    NAMES,
    SEEDS,
    STYLES,
    Engine,
    concepts_of,
    edges_of,
    from_turtle,
    ontology_of,
    random_case,
    shape_of,
)

FLEET = """
:Aurora a :Ship; :builtAt :Kiel; :carries :Timber .
:Borealis a :Ship; :builtAt :Kiel .
:Comet a :Tug; :builtAt :Turku; :carries :Timber .
:Tug rdfs:subClassOf :Ship .
:Kiel a :Yard . :Turku a :Yard .
:Puffin :eats :Herring .
:Tundra a skos:Concept; skos:broader :Biome; skos:narrower :Permafrost .
"""


@pytest.mark.parametrize(("style", "seed"), list(product(STYLES, SEEDS)))
def test_the_engine_equals_brute_force(tmp_path, style, seed):
    world, documents, query = random_case(seed, style)
    result = Engine(tmp_path, ontology_of(world), documents).search(", ".join(query))
    assert [it.label for it in result.concepts] == query
    hits = {f"d{number}": named for number, named in enumerate(documents) if world.is_hit(query, named)}
    assert {hit.id for hit in result.hits} == hits.keys()
    parts, links = oracle.largest_parts(world, query)
    if not parts:
        assert [it.text for it in result.interpretations] == query
        assert not any(hit.relation_score for hit in result.hits)
        return

    assert all(name in it.text for it in result.interpretations for name in concepts_of(it.diagram))
    # Where the largest parts overlap, the definition doesn't say which to take.
    chosen = {concepts_of(it.diagram) for it in result.interpretations}
    assert chosen <= parts.keys()
    assert sum(map(len, chosen)) == len(frozenset().union(*chosen))
    expected = oracle.interpretations({part: parts[part] for part in chosen})
    found = {shape_of(it.diagram, world): it for it in result.interpretations}
    assert len(found) == len({it.key for it in found.values()}) == len(result.interpretations)
    assert result.more_interpretations == (len(expected) > LIMITS.trees)
    if result.more_interpretations:
        assert found.keys() < expected.keys()
        shortest = sorted(len(it.bindings[0]) for it in expected.values())[: LIMITS.trees]
        assert [len(it.diagram.edges) for it in result.interpretations] == shortest
        return
    assert all(any(part & other for other in chosen) for part in parts)
    etas = {key: it.probability for key, it in found.items()}
    assert etas == pytest.approx({key: float(it.eta) for key, it in expected.items()})

    for hit in result.hits:
        score = oracle.relation_score(world, links, query, expected, hits[hit.id])
        assert hit.relation_score == pytest.approx(float(score))
        assert bool(hit.evidence) == bool(score)
        if hit.evidence:
            assert concepts_of(hit.evidence) <= world.closure(hits[hit.id])
            assert all(is_stated(edge, links, world) for edge in edges_of(hit.evidence))

    for key, it in found.items():
        for answer in filter(lambda node: node.is_answer, it.diagram.nodes):
            fillers = oracle.fillers(expected[key], edges_of(it.diagram), answer.key, world.symmetric)
            assert set(answer.examples) == fillers


def is_stated(edge, links, world):
    stated = links.edges[edge[0], edge[2]]["edges"]
    return edge in stated or (edge[1].removesuffix(SCHEMA) in world.symmetric and edge[::-1] in stated)


@pytest.fixture(scope="module")
def fleet(tmp_path_factory):
    documents = [["Aurora", "Kiel"], ["Kiel"], ["Comet", "Timber"], ["Puffin", "Herring"]]
    return from_turtle(tmp_path_factory.mktemp("fleet"), FLEET, documents)


def answers(interpretation):
    return [set(node.examples) for node in interpretation.diagram.nodes if node.is_answer]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Kiel ship", [{"Aurora", "Borealis"}]),
        ("Timber ship", [{"Aurora", "Comet"}]),
        ("Timber yard", [{"Kiel", "Turku"}]),
        ("Aurora Borealis", [{"Kiel"}]),
        ("Kiel Turku", [{"Timber"}]),
        ("Aurora Kiel", []),
    ],
)
def test_the_answer_belongs_to_the_class_or_else_joins_the_concepts(fleet, query, expected):
    assert answers(fleet.search(query).interpretations[0]) == expected


def test_one_concept_is_read_along_each_of_its_edges_and_ranked_by_concepts(fleet):
    result = fleet.search("Aurora")
    assert [(answers(it), it.probability) for it in result.interpretations] == [
        ([{"Kiel"}], 0.5),
        ([{"Timber"}], 0.5),
    ]
    assert [(hit.id, hit.relevance) for hit in result.hits] == [("d0", result.hits[0].concept_score)]


def test_an_edge_from_a_concept_to_itself_is_no_reading(tmp_path):
    engine = Engine(tmp_path, ontology_of(World(NAMES, frozenset({("Balko", "meets", "Balko")}))))
    assert [it.text for it in engine.search("Balko").interpretations] == ["Balko"]


def test_one_class_is_read_as_its_members(fleet):
    (reading,) = fleet.search("yard").interpretations
    assert (reading.text, answers(reading)) == ("Yards", [{"Kiel", "Turku"}])


def test_a_concept_with_no_relation_is_drawn_among_its_family(fleet):
    (reading,) = fleet.search("tundra").interpretations
    labels = dict(reading.graph.nodes(data="label"))
    drawn = {(labels[low], labels[high]) for low, high in reading.graph.edges()}
    assert drawn == {("Tundra", "Biome"), ("Permafrost", "Tundra")}


def test_two_things_are_not_related_by_being_of_one_kind(tmp_path):
    result = from_turtle(tmp_path, ":Kiel a :Yard . :Turku a :Yard .").search("Kiel Turku")
    assert [it.text for it in result.interpretations] == ["Kiel", "Turku"]


def test_unconnected_parts_are_each_interpreted(fleet):
    result = fleet.search("Aurora Kiel Puffin Herring")
    assert {hit.id: hit.relation_score for hit in result.hits} == {"d0": 0.5, "d1": 0, "d3": 0.5}


def test_domain_and_range_are_used_only_when_instances_give_no_connection(tmp_path_factory):
    schema = ":builtAt rdfs:domain :Ship; rdfs:range :Yard . :Aurora a :Ship ."
    for instances, labels in [
        ("", {"is a", "built at (schema)"}),
        (":Aurora :visits :Kiel . :Kiel a :Yard .", {"is a", "visits"}),
    ]:
        result = from_turtle(tmp_path_factory.mktemp("schema"), schema + instances).search("Aurora yard")
        assert {edge.label for it in result.interpretations for edge in it.diagram.edges} == labels


@pytest.mark.parametrize("relations", [LIMITS.trees, LIMITS.trees + 1])
def test_the_user_is_told_when_there_are_more_interpretations_than_the_cap(tmp_path, relations):
    world = World(NAMES, frozenset(("Balko", f"r{number}", "Cervo") for number in range(relations)))
    result = Engine(tmp_path, ontology_of(world)).search("Balko Cervo")
    assert len(result.interpretations) == LIMITS.trees
    assert result.more_interpretations == (relations > LIMITS.trees)
    assert sum(it.probability for it in result.interpretations) == pytest.approx(1)


def test_less_work_keeps_the_shortest_trees_and_admits_to_any_loss(fleet):
    concepts = [fleet.graph.find(f"http://example.org/{name}") for name in ("Kiel", "Timber", "Ship")]
    whole = [it.tree for it in connect(fleet.graph, concepts, LIMITS).shapes]
    counts = set()
    for work in range(0, 600, 20):
        found = connect(fleet.graph, concepts, LIMITS._replace(work_for_longer=work))
        trees = [it.tree for it in found.shapes]
        assert trees == whole[: len(trees)]
        assert trees == whole or not found.is_complete
        counts.add(len(trees))
    assert len(counts) > 1
    assert found.is_complete


def test_a_hub_that_joins_everything_does_not_use_up_the_work(tmp_path):
    spokes = [f"Spoke{number}" for number in range(60)]
    world = World(("Hub", *spokes), frozenset(("Hub", f"to{spoke}", spoke) for spoke in spokes))
    found = connect(Engine(tmp_path, ontology_of(world)).graph, [1, 2, 3], LIMITS)
    assert (len(found.shapes), found.is_complete) == (1, True)
