"""SCRD step 2: the trees that connect a set of query concepts.

Trees grow from their leaves. Each partial tree carries the set of concepts that could stand at its root,
so a set of bindings is handled at once. The root of a whole tree is its commonest concept, which is only
ever probed. Sets of query concepts are bit masks, with the rarest concept as the lowest bit.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints, distinct, has, intersect, joined
from ontolens.ontology.graph import DOWN, FIRST_RELATION_STEP, UP, ConceptGraph
from ontolens.semantics.binding import Shape, has_binding
from ontolens.semantics.tree import VARIABLE, Link, Tree

EDGES_PER_UNIT = 150  # a unit of work is about one small array operation
_FEW_EDGES = 2000
_EXPANSION_UNITS = 10
_BINDING_UNITS = 4  # for each variable


class OutOfWorkError(Exception):
    pass


class _Branch(NamedTuple):
    concept: int
    children: tuple[tuple[int, "_Branch"], ...]
    """Each with the step from that child up to this node."""
    domain: Ints
    climbs: int = 0
    """Bits UP and DOWN: the ways that the taxonomy is walked from the nearest query concepts to here."""
    last_child_bit: int = 0
    """Children are in order of their lowest bit, so that each tree is made once."""
    taken_below: frozenset[int] = frozenset()

    @property
    def taken(self) -> frozenset[int]:
        """Concepts that some variable has no choice but to take. This ends walks that only double back."""
        is_forced = self.concept == VARIABLE and len(self.domain) == 1
        return self.taken_below | {self.domain.item()} if is_forced else self.taken_below


class _Hook(NamedTuple):
    """A branch and an edge out of its root, ready for a variable to take it."""

    step: int
    branch: _Branch
    size: int
    reach: Ints | None
    """None for a query concept, whose neighbours are looked up when needed."""


class TreeSearch:
    def __init__(
        self, graph: ConceptGraph, concepts: Sequence[int], step_limit: int, *, joins_classes: bool = False
    ) -> None:
        """With `joins_classes`, a relation edge lets the taxonomy be walked the other way after it."""
        self.concepts = sorted(concepts, key=lambda concept: (graph.edge_count(concept), concept))
        self.work = 0
        """Units left. Searching raises OutOfWorkError when they run out."""
        self.is_complete = True
        """False once anything has been passed over for its cost."""
        self.spare_concepts = len(graph) - len(concepts)
        """No tree can bind more variables than this."""
        self._graph = graph
        self._joins_classes = joins_classes
        self._step_limit = step_limit
        self._own = [np.array([concept]) for concept in self.concepts]
        self._fans = [graph.fans(concept, step_limit) for concept in self.concepts]
        self._memo: dict[tuple[object, ...], list] = {}  # type: ignore[type-arg]

    def shapes(self, members: int, variables: int) -> Iterator[Shape]:
        """Every tree that has a binding, over exactly these concepts and with this many variables."""
        root = members.bit_length() - 1
        for branch in self._grow_anchored(root, members ^ 1 << root, variables):
            self._spend(1 + _BINDING_UNITS * max(variables - 1, 0))
            shape = self._flatten(branch)
            if has_binding(shape, self._graph):
                yield shape

    def _spend(self, units: int) -> None:
        self.work -= units
        if self.work < 0:
            self.is_complete = False
            raise OutOfWorkError

    def _affords(self, edges: int) -> bool:
        """One hub may not use up the work that the other trees need."""
        if edges > EDGES_PER_UNIT * (1 + self.work // 4):
            self.is_complete = False
            return False
        self._spend(edges // EDGES_PER_UNIT)
        return True

    def _grow_anchored(self, root: int, members: int, variables: int) -> Iterator[_Branch]:
        """Branches with a query concept at the root, and `members` below it."""
        if not members:
            if not variables:
                yield _Branch(self.concepts[root], (), self._own[root])
            return
        for block in _blocks(members):
            for used in range(variables + 1) if block != members else (variables,):
                if rest := self._anchored(root, members ^ block, variables - used):
                    for tie in self._ties(root, block, used):
                        taken = tie[1].taken
                        for other in rest:
                            if taken.isdisjoint(other.taken_below):
                                self._spend(1)
                                children = (tie, *other.children)
                                yield other._replace(children=children, taken_below=taken | other.taken_below)

    def _anchored(self, root: int, members: int, variables: int) -> list[_Branch]:
        key = ("anchored", root, members, variables)
        if key not in self._memo:
            self._memo[key] = list(self._grow_anchored(root, members, variables))
        return self._memo[key]

    def _ties(self, root: int, members: int, variables: int) -> list[tuple[int, _Branch]]:
        """The single branches that can hang from a query concept."""
        key = ("ties", root, members, variables)
        if key not in self._memo:
            self._spend(1)
            graph, concept, ties = self._graph, self.concepts[root], []
            for other in _bits(members):
                for step in self._fans[root]:
                    back = graph.reverse(step)
                    if back in self._fans[other] and graph.is_joined(concept, step, self.concepts[other]):
                        ties += [(back, it) for it in self._anchored(other, members ^ 1 << other, variables)]
            for branch in self._within_reach(root, self._free(members, variables)):
                for step, size in self._fans[root].items():
                    if _may_leave(branch, graph.reverse(step)):
                        self._spend(1 + min(size, len(branch.domain)) // EDGES_PER_UNIT)
                        if len(domain := graph.among_neighbours(concept, step, branch.domain)):
                            ties.append((graph.reverse(step), branch._replace(domain=domain)))
            self._memo[key] = ties
        return self._memo[key]

    def _within_reach(self, root: int, branches: list[_Branch]) -> Iterator[_Branch]:
        """Most branches touch the concept by no step at all, which one probe shows for all its steps."""
        graph, concept, steps = self._graph, self.concepts[root], self._fans[root]
        if len(steps) < 2 or len(branches) < 4 or graph.edge_count(concept) > _FEW_EDGES:
            yield from branches
            return
        around = distinct(joined([graph.neighbours(concept, step) for step in steps]))
        for branch in branches:
            self._spend(1)
            if len(domain := intersect(branch.domain, around)):
                yield branch._replace(domain=domain)

    def _free(self, members: int, variables: int) -> list[_Branch]:
        """Branches with a variable at the root."""
        if not variables:
            return []
        key = ("free", members, variables)
        if key not in self._memo:
            self._spend(1)
            self._memo[key] = [*self._stems(members, variables), *self._forks(members, variables)]
        return self._memo[key]

    def _stems(self, members: int, variables: int) -> Iterator[_Branch]:
        for step, child, size, reach in self._hooks(members, variables - 1):
            self._spend(1)
            if reach is None and not self._affords(size // 10):
                continue
            domain = self._graph.neighbours(child.concept, step) if reach is None else reach
            taken = child.taken
            if len(domain := _without(domain, taken.union(self.concepts))):
                climbs = self._climbs(child, step)
                yield _Branch(VARIABLE, ((step, child),), domain, climbs, members & -members, taken)

    def _forks(self, members: int, variables: int) -> Iterator[_Branch]:
        for first in _blocks(members)[:-1]:
            last = members ^ first
            last_bit = last & -last
            for used in range(1, variables + 1):
                for branch in self._free(first, used):
                    if branch.last_child_bit > last_bit:
                        continue
                    taken = branch.taken
                    for step, child, size, reach in self._hooks(last, variables - used):
                        # Two concepts that both climb to the variable are only things of one kind.
                        if branch.climbs & (climbs := self._climbs(child, step)) or taken & child.taken:
                            continue
                        self._spend(1 + min(size, len(branch.domain)) // EDGES_PER_UNIT)
                        if reach is None:
                            domain = self._graph.among_neighbours(child.concept, step, branch.domain)
                        else:
                            domain = intersect(branch.domain, reach)
                        if len(domain) and len(domain := _without(domain, child.taken)):
                            children, below = (
                                (*branch.children, (step, child)),
                                branch.taken_below | child.taken,
                            )
                            yield _Branch(VARIABLE, children, domain, branch.climbs | climbs, last_bit, below)

    def _hooks(self, members: int, variables: int) -> list[_Hook]:
        key = ("hooks", members, variables)
        if key not in self._memo:
            hooks = [
                _Hook(step, branch, size, None)
                for root in _bits(members)
                for branch in self._anchored(root, members ^ 1 << root, variables)
                for step, size in self._fans[root].items()
            ]
            for branch in sorted(self._free(members, variables), key=lambda it: len(it.domain)):
                hooks += [
                    _Hook(step, branch, len(reach), reach) for step, reach in self._expand(branch).items()
                ]
            self._memo[key] = hooks
        return self._memo[key]

    def _expand(self, branch: _Branch) -> dict[int, Ints]:
        if not self._affords(len(branch.domain)):
            return {}
        self._spend(_EXPANSION_UNITS)
        graph, domain = self._graph, branch.domain
        first = DOWN if _may_leave(branch, DOWN) else FIRST_RELATION_STEP
        if _may_leave(branch, UP) and first != DOWN:
            both = graph.edge_ranges(domain, UP, DOWN), graph.edge_ranges(domain, first, self._step_limit)
            starts, ends = np.concatenate(both, axis=1)
        else:
            starts, ends = graph.edge_ranges(
                domain, UP if _may_leave(branch, UP) else first, self._step_limit
            )
        return graph.reach(starts, ends) if self._affords(int((ends - starts).sum())) else {}

    def _climbs(self, child: _Branch, step: int) -> int:
        if step < FIRST_RELATION_STEP:
            return child.climbs | 1 << step
        return 0 if self._joins_classes else child.climbs

    def _flatten(self, root: _Branch) -> Shape:
        branches = [root]
        links = []
        for place, branch in enumerate(branches):
            for step, child in branch.children:
                branches.append(child)
                links.append(Link(place, self._graph.reverse(step)))
        return Shape(
            Tree(tuple(it.concept for it in branches), tuple(links)), tuple(it.domain for it in branches)
        )


def _without(domain: Ints, concepts: frozenset[int]) -> Ints:
    for concept in concepts:
        if has(domain, concept):
            domain = domain[domain != concept]
    return domain


def _may_leave(branch: _Branch, step: int) -> bool:
    """Whether an edge out of a variable keeps to the rules of the taxonomy."""
    if step >= FIRST_RELATION_STEP:
        return True
    between_climbs_alone = len(branch.children) == 1 and branch.children[0][0] < FIRST_RELATION_STEP
    turns_back = branch.climbs & 1 << (step ^ 1)
    return not between_climbs_alone and not turns_back


@cache
def _bits(members: int) -> tuple[int, ...]:
    return tuple(bit for bit in range(members.bit_length()) if members >> bit & 1)


@cache
def _blocks(members: int) -> tuple[int, ...]:
    """The subsets that hold the lowest member, ending with the whole set."""
    lowest = members & -members
    return tuple(block for block in range(1, members + 1) if block & lowest and block | members == members)
