import random
from itertools import product

import networkx as nx
import numpy as np
import pytest

from ontolens.errors import OntologyError
from ontolens.ontology import graph as graph_module
from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, UP, graph_arrays
from tests.semantics.oracle import SCHEMA, World
from tests.semantics.worlds import SEEDS, STYLES, Engine, ontology_of, random_world


def walks(world):
    """Every edge both ways round, keyed by its step's name."""
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(world.concepts)
    edges = {(low, "is a", high) for low in world.concepts for high in world.above[low]}
    edges |= world.edges | {(a, name + SCHEMA, b) for a, name, b in world.schema - world.edges}
    for subject, name, target in edges:
        graph.add_edge(subject, target, name)
        graph.add_edge(target, subject, name if name.removesuffix(SCHEMA) in world.symmetric else f"^{name}")
    return graph


@pytest.mark.parametrize(("style", "seed"), list(product(STYLES, SEEDS[::3])))
def test_the_arrays_hold_the_same_graph_as_networkx(tmp_path, style, seed):
    world = random_world(random.Random(seed), style)
    graph, expected = Engine(tmp_path, ontology_of(world)).graph, walks(world)
    names, everyone = sorted(world.concepts), np.arange(len(world.concepts))
    assert graph.find("Absent") is graph.find("Zulu") is None
    for concept, name in enumerate(names):
        assert graph.find(name) == concept
        leaving = list(expected.out_edges(name, keys=True))
        ends = {
            step: sorted(names.index(end) for _, end, key in leaving if key == graph.step_name(step))
            for step in range(graph.all_steps)
        }
        for step, neighbours in ends.items():
            assert graph.neighbours(concept, step).tolist() == neighbours
            assert graph.among_neighbours(concept, step, everyone).tolist() == neighbours
            assert graph.among_neighbours(concept, step, everyone[:1]).tolist() == [0] * (0 in neighbours)
            assert graph.are_joined(concept, step, everyone).nonzero()[0].tolist() == neighbours
            assert [it for it in range(len(names)) if graph.is_joined(concept, step, it)] == neighbours
            assert all(graph.is_joined(it, graph.reverse(step), concept) for it in neighbours)
        ends = {step: neighbours for step, neighbours in ends.items() if neighbours}
        reach = graph.reach(*graph.edge_ranges(np.array([concept]), 0, graph.all_steps))
        assert {step: it.tolist() for step, it in reach.items()} == ends
        fans = {step: len(it) for step, it in ends.items() if step < graph.instance_steps}
        assert graph.fans(concept, graph.instance_steps) == fans
        assert graph.edge_count(concept) == len(leaving)
        sizes = [size for step, size in fans.items() if step >= FIRST_RELATION_STEP]
        assert (graph.degrees[concept], graph.varieties[concept]) == (sum(sizes), len(sizes))
        assert {names[it] for it in graph.parents_of(concept)} == {b for a, b in world.taxonomy if a == name}
        assert {names[it] for it in graph.children_of(concept)} == {a for a, b in world.taxonomy if b == name}
        assert graph.has_members[concept] == any(names[it] not in world.classes for it in ends.get(DOWN, ()))


def chain(length):
    names = tuple(f"Level{number:03}" for number in range(length))
    return ontology_of(World(names, frozenset(), frozenset(nx.utils.pairwise(names))))


def test_a_climb_of_any_height_is_one_step(tmp_path):
    assert Engine(tmp_path, chain(40)).graph.neighbours(0, UP).tolist() == list(range(1, 40))


def test_a_taxonomy_with_too_many_climbs_is_refused(monkeypatch):
    monkeypatch.setattr(graph_module, "MAX_CLIMBS", 100)
    with pytest.raises(OntologyError, match="more than 100 pairs"):
        graph_arrays(chain(40))
