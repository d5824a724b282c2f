"""SCRD by brute force, straight from the definitions in docs/scrd.md. It shares no code with the engine."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, product

import networkx as nx

CLIMB = "climb"
SCHEMA = " (schema)"
SLACK = 2


@dataclass(frozen=True)
class World:
    """A small ontology. Edges are (subject, relation, object); the taxonomy holds (child, parent)."""

    concepts: tuple
    edges: frozenset
    taxonomy: frozenset = frozenset()
    symmetric: frozenset = frozenset()
    schema: frozenset = frozenset()

    @cached_property
    def above(self):
        taxonomy = nx.DiGraph(list(self.taxonomy))
        taxonomy.add_nodes_from(self.concepts)
        return {concept: nx.descendants(taxonomy, concept) for concept in self.concepts}

    @cached_property
    def classes(self):
        return {parent for _, parent in self.taxonomy} | {end for a, _, b in self.schema for end in (a, b)}

    def closure(self, concepts):
        return set(concepts).union(*(self.above[concept] for concept in concepts))

    def is_hit(self, query, named):
        """A class with members is not evidence enough, unless the query has nothing else."""
        individuals = set(self.concepts) - self.classes
        specific = set(query).difference(*(self.above[it] for it in individuals))
        return bool(self.closure(named) & (specific or set(query)))

    def links(self, with_schema):
        """The graph that trees are taken from: each pair of concepts with all the edges between them."""
        climbs = {(low, CLIMB, high) for low in self.concepts for high in self.above[low]}
        graph = nx.Graph()
        graph.add_nodes_from(self.concepts)
        schema = {(a, relation + SCHEMA, b) for a, relation, b in self.schema - self.edges}
        for edge in self.edges | climbs | (schema if with_schema else set()):
            subject, _, target = edge
            if subject != target:
                graph.add_edge(subject, target)
                graph.edges[subject, target].setdefault("edges", []).append(edge)
        return graph


def as_graph(edges):
    graph = nx.Graph()
    for subject, label, target in edges:
        graph.add_edge(subject, target, label=label, subject=subject)
    return graph


def shape(edges, named, symmetric):
    """What is left of a tree when the concepts that are not `named` are forgotten."""
    tree = as_graph(edges)

    def branch(node, parent):
        children = []
        for child in set(tree[node]) - {parent}:
            edge = tree.edges[node, child]
            way = (
                "-"
                if edge["label"].removesuffix(SCHEMA) in symmetric
                else ">"
                if edge["subject"] == node
                else "<"
            )
            children.append((edge["label"], way, branch(child, node)))
        return (node if node in named else "?", tuple(sorted(children)))

    return branch(min(named), None)


def obeys_taxonomy_rules(edges, query):
    if sum(label == CLIMB for _, label, _ in edges) < 2:
        return True
    tree = as_graph(edges)
    for variable in set(tree) - query:
        if [edge["label"] for edge in tree[variable].values()] == [CLIMB, CLIMB]:
            return False
    for first, second in combinations(query, 2):
        path = nx.shortest_path(tree, first, second)
        if query.isdisjoint(path[1:-1]):
            steps = [(start, tree.edges[start, end]) for start, end in nx.utils.pairwise(path)]
            if len({edge["subject"] == start for start, edge in steps if edge["label"] == CLIMB}) > 1:
                return False
    return True


def is_tree(pairs):
    graph = nx.Graph()
    graph.add_edges_from(pairs)
    return nx.is_tree(graph)


def bound_trees(links, query, size):
    """Every tree of `size` edges that holds the query's concepts and has no other leaf."""
    for others in combinations(sorted(set(links) - query), size + 1 - len(query)):
        nodes = query | set(others)
        for pairs in combinations([pair for pair in links.edges if nodes.issuperset(pair)], size):
            ends = [end for pair in pairs for end in pair]
            if set(ends) == nodes and all(ends.count(v) > 1 for v in others) and is_tree(pairs):
                yield from product(*(links.edges[pair]["edges"] for pair in pairs))


@dataclass(frozen=True)
class Interpretation:
    concepts: frozenset
    eta: Fraction
    bindings: list  # Each is the tree's edges, with concepts in place of the variables.


def trees(links, part, query, symmetric):
    """The bindings of each tree over `part` that is within SLACK edges of the shortest."""
    links = links.subgraph(set(links) - (query - part)).copy()
    found, least = defaultdict(list), None
    for size in range(len(part) - 1, len(links)):
        if least is not None and size > least + SLACK:
            break
        for edges in bound_trees(links, part, size):
            if obeys_taxonomy_rules(edges, part):
                found[shape(edges, part, symmetric)].append(edges)
                least = least or size
    return found


def largest_parts(world, query):
    """The trees of each largest set of the query's concepts that has any, and the graph they are from."""
    query = set(query)
    for size in range(len(query), 1, -1):
        for links in (world.links(with_schema=False), world.links(with_schema=True)):
            parts = map(frozenset, combinations(sorted(query), size))
            if found := {it: own for it in parts if (own := trees(links, it, query, world.symmetric))}:
                return found, links
    return {}, None


def interpretations(parts):
    """S_q, by shape."""
    found = {key: (part, bindings) for part, own in parts.items() for key, bindings in own.items()}
    total = sum(Fraction(1, len(bindings[0])) for _, bindings in found.values())
    return {
        key: Interpretation(part, Fraction(1, len(bindings[0])) / total, bindings)
        for key, (part, bindings) in found.items()
    }


def part_over(edges, concepts):
    """The edges of a tree that lie between the given concepts."""
    tree = as_graph(edges)
    kept = {node for pair in combinations(concepts, 2) for node in nx.shortest_path(tree, *pair)}
    return [edge for edge in edges if {edge[0], edge[2]} <= kept]


def relation_score(world, links, query, found, mentioned):
    """score_R of a document that names the concepts `mentioned`, given the interpretations `found`."""
    held = world.closure(mentioned)
    containing = defaultdict(list)
    for it in found.values():
        shared = it.concepts & held
        if (
            len(shared) > 1
            and set(as_graph(part := part_over(it.bindings[0], shared))) & it.concepts == shared
        ):
            cover = Fraction(len(shared) - 1, len(it.concepts) - 1)
            containing[shared, len(part), shape(part, shared, world.symmetric)].append(it.eta * cover)
    bound = {
        (shared, size, shape(edges, shared, world.symmetric))
        for shared, size in {key[:2] for key in containing}
        for edges in bound_trees(links.subgraph(held - (set(query) - shared)).copy(), shared, size)
    }
    return sum(min(etas) for key, etas in containing.items() if key in bound)


def fillers(interpretation, edges, variable, symmetric):
    """Every concept that some binding gives to a variable of the tree `edges`."""

    def marked(tree, node):
        renamed = [tuple("!" if it == node else it for it in edge) for edge in tree]
        return shape(renamed, interpretation.concepts | {"!"}, symmetric)

    wanted = marked(edges, variable)
    return {
        concept
        for binding in interpretation.bindings
        for concept in set(as_graph(binding)) - interpretation.concepts
        if marked(binding, concept) == wanted
    }
