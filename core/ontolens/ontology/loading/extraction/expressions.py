"""What OWL's anonymous class expressions say about named things."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ontolens.arrays.ops import Ints, distinct, find_all, pack, unpack
from ontolens.ontology.loading.triples import Literals, Pairs, Triples, stacked


def matches(needles: Ints, haystack: Ints) -> tuple[Ints, Ints]:
    """The indexes of every two equal items, one from each array."""
    order = haystack.argsort(kind="stable")
    found, places = find_all(haystack[order], needles)
    return found, order[places]


def compose(first: Pairs, second: Pairs) -> Pairs:
    """(a, c) wherever (a, b) is in the first and (b, c) in the second."""
    left, right = matches(first[:, 1], second[:, 0])
    return np.column_stack([first[left, 0], second[right, 1]])


def distinct_pairs(pairs: Pairs) -> Pairs:
    """Sorted."""
    return np.stack(unpack(distinct(pack(pairs[:, 0], pairs[:, 1]))), axis=1, dtype=np.int32)


def grouped(keys: Ints) -> Iterator[tuple[int, list[int]]]:
    """Each key with the indexes that hold it."""
    groups = defaultdict(list)
    for index, key in enumerate(keys.tolist()):
        groups[key].append(index)
    return iter(groups.items())


class Expressions:
    def __init__(self, triples: Triples) -> None:
        self._triples = triples
        self._first = dict(triples.pairs("rdf:first").tolist())
        self._rest = dict(triples.pairs("rdf:rest").tolist())
        self.intersections = self._listed("owl:intersectionOf")
        self.unions = self._listed("owl:unionOf", "owl:disjointUnionOf")
        self.enumerations = self._listed("owl:oneOf")

    def opened(self, pairs: Pairs, members: Pairs) -> Pairs:
        """The pairs, and those that follow when anonymous objects give way to their members."""
        blank = self._triples.blank
        members = members[blank[members[:, 0]]]
        found = level = distinct_pairs(pairs[blank[pairs[:, 1]]])
        while len(level):  # a malformed expression may hold itself
            level = distinct_pairs(compose(level, members))
            level = level[~np.isin(pack(*level.T), pack(*found.T))]
            found = stacked([found, level])
        return stacked([pairs[~blank[pairs[:, 1]]], found])

    def restrictions(self, holders: Pairs) -> tuple[list[tuple[int, Pairs]], list[Literals]]:
        """From rows of (thing, a restriction that it meets), its links by predicate and its literals."""
        triples = self._triples
        properties = triples.pairs("owl:onProperty")
        held, restricted = matches(holders[:, 1], properties[:, 0])
        subjects, (nodes, predicates) = holders[held, 0], properties[restricted].T

        fillers = self.opened(triples.pairs("owl:someValuesFrom", "owl:hasValue"), self.intersections)
        rows, filled = matches(nodes, fillers[:, 0])
        pairs = np.column_stack([subjects[rows], fillers[filled, 1]])
        links = [(predicate, pairs[group]) for predicate, group in grouped(predicates[rows])]

        literals = []
        for column in triples.columns("owl:hasValue"):
            rows, filled = matches(nodes, column.subjects)
            literals += [
                replace(
                    column,
                    predicate=predicate,
                    subjects=subjects[rows[group]],
                    texts=column.texts[filled[group]],
                )
                for predicate, group in grouped(predicates[rows])
            ]
        return links, literals

    def _listed(self, *predicates: str) -> Pairs:
        rows = []
        for owner, cell in self._triples.pairs(*predicates).tolist():
            seen = set()
            while cell in self._first and cell not in seen:
                seen.add(cell)
                rows.append((owner, self._first[cell]))
                cell = self._rest.get(cell)
        return np.array(rows, np.int32).reshape(-1, 2)
