"""Random graphs against the definition, written plainly over rdflib and networkx."""

import random
from dataclasses import astuple, replace

import networkx as nx
import numpy as np
import pytest
from rdflib import OWL, RDF, RDFS, SKOS, BNode, Graph, Literal, Namespace

from ontolens.ontology.loading import load_ontology
from tests.ontology.loading.helpers import write

EX = Namespace("http://example.org/")
NODES = [EX[f"n{number}"] for number in range(14)]
CLIMBS = (RDF.type, RDFS.subClassOf, SKOS.broader)
RELATIONS = (EX.p, EX.q, EX.inverse, EX.twin, SKOS.related)
NAMING = (RDFS.label, SKOS.altLabel)


def random_graph(rng):
    graph = Graph()
    graph.add((EX.inverse, OWL.inverseOf, EX.q))
    graph.add((EX.twin, RDF.type, OWL.SymmetricProperty))
    graph.add((EX.root, RDF.type, OWL.Class))
    for _ in range(rng.randint(1, 40)):
        predicate = rng.choice([*CLIMBS, *RELATIONS, SKOS.narrower, RDFS.seeAlso, OWL.sameAs])
        graph.add((rng.choice(NODES), predicate, rng.choice(NODES)))
    for _ in range(rng.randint(0, 12)):
        graph.add(
            (rng.choice(NODES), rng.choice(NAMING), Literal(rng.choice("abcdef"), rng.choice([None, "de"])))
        )
    for _ in range(rng.randint(0, 3)):
        restriction = BNode()
        graph.add((rng.choice(NODES), RDFS.subClassOf, restriction))
        graph.add((restriction, OWL.onProperty, rng.choice(RELATIONS)))
        graph.add((restriction, OWL.someValuesFrom, rng.choice(NODES)))
    return graph


def oracle(graph):
    nodes = {
        node
        for subject, predicate, target in graph
        for node in (subject, target)
        if predicate != RDFS.seeAlso and node in [*NODES, EX.root]
    }
    same = nx.Graph(list(graph.subject_objects(OWL.sameAs)))
    same.add_nodes_from(nodes)
    names, concept = {}, {}
    for group in nx.connected_components(same):
        texts = {node: {str(text) for term in NAMING for text in graph.objects(node, term)} for node in group}
        leader = min(group, key=lambda node: (not texts[node], str(node)))
        concept |= dict.fromkeys(group, str(leader))
        names[str(leader)] = set().union(*texts.values()) or {leader.removeprefix(EX)}

    facts = {(s, p, o) for s, p, o in graph if s in nodes and o in nodes}
    for restriction, predicate in graph.subject_objects(OWL.onProperty):
        subject = graph.value(None, RDFS.subClassOf, restriction)
        facts.add((subject, predicate, graph.value(restriction, OWL.someValuesFrom)))
    facts = {(concept[s], p, concept[o]) for s, p, o in facts if concept[s] != concept[o]}
    parents = {(s, o) for s, p, o in facts if p in CLIMBS} | {
        (o, s) for s, p, o in facts if p == SKOS.narrower
    }
    return names, {normalised(s, str(p), o) for s, p, o in facts if p in RELATIONS}, parents


def normalised(subject, predicate, target):
    if predicate == str(EX.inverse):
        return target, str(EX.q), subject
    if predicate in (str(EX.twin), str(SKOS.related)):
        return min(subject, target), predicate, max(subject, target)
    return subject, predicate, target


def plain(ontology):
    parts = astuple(replace(ontology, report=None))
    return [part.tolist() if isinstance(part, np.ndarray) else part for part in parts]


@pytest.mark.parametrize("seed", range(80))
def test_random_graphs_follow_the_definition_in_any_order(tmp_path, seed):
    rng = random.Random(seed)
    graph = random_graph(rng)
    lines = sorted(graph.serialize(format="nt").splitlines())
    ontology = load_ontology([write(tmp_path / "a.nt", "\n".join(lines))])
    names, edges, parents = oracle(graph)
    iris, relations = ontology.iris, ontology.relations

    assert iris == sorted(names)
    assert sorted(zip((iris[i] for i in ontology.named), ontology.names, strict=True)) == sorted(
        (iri, name) for iri in names for name in names[iri]
    )
    assert all(label in names[iri] for iri, label in zip(iris, ontology.labels, strict=True))
    assert sorted(normalised(iris[s], relations[r].iri, iris[o]) for s, r, o in ontology.edges) == sorted(
        edges
    )
    assert sorted((iris[lower], iris[upper]) for lower, upper in ontology.parents) == sorted(parents)

    shuffled = "\n".join(rng.sample(lines * 2, 2 * len(lines)))
    assert plain(load_ontology([write(tmp_path / "b.nt", shuffled)])) == plain(ontology)
