"""SCRD step 4: the trees that have a binding wholly inside a document, found for many documents at once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints, Mask, contains, group_offsets, members, pack, run_starts
from ontolens.ontology.graph import ConceptGraph
from ontolens.semantics.tree import VARIABLE, Tree
from ontolens.store.collection import Collection

MAX_BINDINGS = 500_000  # partial bindings held at once; past it, each document keeps an equal share


class Bound(NamedTuple):
    """The documents in which a tree has a binding, and one binding in each."""

    tree: Tree
    rows: Ints
    bindings: Ints
    """A line for each row, with a concept for each node."""


class DocumentJoin:
    """Binds trees inside a fixed set of documents. Trees that begin alike share the work."""

    def __init__(self, documents: Collection, rows: Ints, graph: ConceptGraph, query: Sequence[int]) -> None:
        self._graph, self._rows = graph, rows
        owners, concepts = documents.held_concepts(rows)
        is_free = ~contains(np.array(sorted(query)), concepts)
        self._owners, self._concepts = owners[is_free], concepts[is_free]
        self._keys = pack(self._owners, self._concepts)
        self._offsets = group_offsets(self._owners, len(rows))
        self._tables: dict[Tree, Ints] = {}

    def bind(self, tree: Tree) -> Bound:
        """The tree's root is a concept, and every one of the documents holds all its concepts."""
        table = self._table(tree)
        table = table[run_starts(table[:, 0])]
        return Bound(tree, self._rows[table[:, 0]], table[:, 1:])

    def _table(self, tree: Tree) -> Ints:
        """Every binding, as the document's index and then a concept for each node."""
        if tree not in self._tables:
            if tree.links:
                table = self._table(Tree(tree.nodes[:-1], tree.links[:-1]))
                self._tables[tree] = (
                    self._extend(table, tree) if len(table) else np.zeros((0, table.shape[1] + 1), int)
                )
            else:
                self._tables[tree] = _with_column(np.arange(len(self._rows))[:, None], tree.nodes[0])
        return self._tables[tree]

    def _extend(self, table: Ints, tree: Tree) -> Ints:
        graph, node, (parent, step) = self._graph, tree.nodes[-1], tree.links[-1]
        if node != VARIABLE:
            return _with_column(
                table[graph.are_joined(node, graph.reverse(step), table[:, parent + 1])], node
            )
        owners, parents = table[:, 0], table[:, parent + 1]
        if tree.nodes[parent] != VARIABLE:
            fits = graph.are_joined(tree.nodes[parent], step, self._concepts)
            lines, places = members(group_offsets(self._owners[fits], len(self._rows)), owners)
            values = self._concepts[fits][places]
        else:
            starts, ends = graph.edge_ranges(parents, step, step + 1)
            if (ends - starts).sum() <= (self._offsets[owners + 1] - self._offsets[owners]).sum():
                lines, values = graph.follow(starts, ends)
                fits = contains(self._keys, pack(owners[lines], values))
            else:  # a hub has more neighbours than its document has concepts
                lines, places = members(self._offsets, owners)
                values = self._concepts[places]
                fits = graph.are_joined(parents[lines], step, values)
            lines, values = lines[fits], values[fits]
        table = _with_column(table[lines], values)
        return _thinned(table[(table[:, 1:-1] != table[:, -1:]).all(axis=1)])


def documents_by_cover(documents: Collection, query: Sequence[int]) -> Iterator[tuple[list[int], Ints]]:
    """Each V_d of two concepts or more, and the documents that have exactly it."""
    covers = np.zeros(documents.size, np.uint8)
    for bit, concept in enumerate(query):
        covers[documents.concept_postings(concept).rows] |= 1 << bit
    rows = (np.bitwise_count(covers) > 1).nonzero()[0]
    covers = covers[rows]
    for cover in np.bincount(covers).nonzero()[0].tolist():
        yield [concept for bit, concept in enumerate(query) if cover >> bit & 1], rows[covers == cover]


def part_over(tree: Tree, concepts: Sequence[int], graph: ConceptGraph) -> Tree | None:
    """The part of an interpretation that spans these concepts, unless it needs one of its others."""
    root = min(concepts, key=lambda concept: (graph.edge_count(concept), concept))
    part = tree.rooted_at(tree.nodes.index(root), graph, concepts)[0]
    return part if len(part.concepts) == len(concepts) else None


def _with_column(table: Ints, values: Ints | int) -> Ints:
    wider = np.empty((len(table), table.shape[1] + 1), np.int64)
    wider[:, :-1], wider[:, -1] = table, values
    return wider


def _thinned(table: Ints) -> Ints:
    if len(table) <= MAX_BINDINGS:
        return table
    firsts = run_starts(table[:, 0])
    places = np.arange(len(table)) - firsts.repeat(np.diff(firsts, append=len(table)))
    is_kept: Mask = places <= MAX_BINDINGS // len(firsts) + 8
    return table[is_kept]
