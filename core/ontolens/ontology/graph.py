"""The concept graph: every edge, both ways round, as one sorted array of (concept, step, neighbour) keys.

A step is a relation together with a direction. Climbs of the taxonomy, of any height, are the steps UP and
DOWN. Steps along instance edges follow, and then those along class-level edges.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import asdict
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from ontolens.arrays.file import Arrays
from ontolens.arrays.ops import (
    NO_INTS,
    Ints,
    Mask,
    contains,
    distinct,
    group_offsets,
    has,
    members,
    narrowest,
    pack,
    run_starts,
    spread,
    unpack,
)
from ontolens.arrays.strings import StringTable, string_arrays
from ontolens.errors import OntologyError
from ontolens.json_values import with_tuples
from ontolens.ontology.model import Kind, Ontology, Relation

UP, DOWN = 0, 1
FIRST_RELATION_STEP = 2
MAX_CLIMBS = 200_000_000


class ConceptGraph:
    def __init__(self, arrays: Arrays, meta: Mapping[str, Any]) -> None:
        self.iris = StringTable(arrays, "iris")
        self.labels = StringTable(arrays, "labels")
        self.kinds: Ints = arrays["kinds"]
        self.degrees: Ints = arrays["degrees"]
        """Relation edges at each concept."""
        self.varieties: Ints = arrays["varieties"]
        """Distinct relation steps at each concept."""
        self.has_members: Mask = arrays["has_members"]
        """True for a class with individuals under it. One without is a subject of its own, like a topic."""
        self.is_described: Mask = arrays["is_described"]
        """True for the subject of a relation edge."""
        self.offsets: Ints = arrays["offsets"]
        self.parent_offsets: Ints = arrays["parent_offsets"]
        self.parents: Ints = arrays["parents"]
        self.child_offsets: Ints = arrays["child_offsets"]
        self.children: Ints = arrays["children"]
        self.relations = [Relation(**with_tuples(saved)) for saved in meta["relations"]]
        self.has_class_edges: bool = meta["has_class_edges"]
        self.instance_steps = FIRST_RELATION_STEP + 2 * len(self.relations)
        """Steps below this follow the taxonomy or instance edges."""
        self.all_steps = FIRST_RELATION_STEP + 4 * len(self.relations)
        self._keys: Ints = arrays["keys"]
        self._step_shift, self._concept_shift = _shifts(len(self), self.all_steps)
        self._neighbour_mask = (1 << self._step_shift) - 1
        self._step_mask = (1 << self._concept_shift - self._step_shift) - 1
        self._reverse: list[int] = _reverse_steps(self.relations).tolist()
        self._fans = lru_cache(4096)(self._find_fans)

    def __len__(self) -> int:
        return len(self.kinds)

    @cached_property
    def described_count(self) -> int:
        return int(np.count_nonzero(self.is_described))

    def find(self, iri: str) -> int | None:
        concept = bisect_left(self.iris, iri)
        return concept if concept < len(self) and self.iris[concept] == iri else None

    def is_class(self, concept: int) -> bool:
        return self.kinds.item(concept) == Kind.CLASS.value

    def reverse(self, step: int) -> int:
        return self._reverse[step]

    def relation_of(self, step: int) -> int:
        return (step - FIRST_RELATION_STEP) // 2 % len(self.relations)

    def step_name(self, step: int) -> str:
        relation = self.relations[self.relation_of(step)].iri if step >= FIRST_RELATION_STEP else "is a"
        return f"{'' if is_forward(step) else '^'}{relation}{self.level_mark(step)}"

    def level_mark(self, step: int) -> str:
        """Tells a class-level edge, which says only what may be so, from an instance edge."""
        return " (schema)" if step >= self.instance_steps else ""

    def parents_of(self, concept: int) -> Ints:
        return self.parents[self.parent_offsets[concept] : self.parent_offsets[concept + 1]]

    def children_of(self, concept: int) -> Ints:
        return self.children[self.child_offsets[concept] : self.child_offsets[concept + 1]]

    def edge_count(self, concept: int) -> int:
        return self.offsets.item(concept + 1) - self.offsets.item(concept)

    def fans(self, concept: int, step_limit: int) -> dict[int, int]:
        """The steps that leave a concept, each with its number of neighbours. Quick for a hub too."""
        return {step: len(fan) for step, fan in self._fans(concept).items() if step < step_limit}

    def neighbours(self, concept: int, step: int) -> Ints:
        """Sorted."""
        return self._fan(concept, step) & self._neighbour_mask

    def some_neighbours(self, concept: int, step: int, most: int) -> list[int]:
        """Evenly spaced."""
        fan = self._fan(concept, step)
        return [key & self._neighbour_mask for key in fan[:: len(fan) // most + 1].tolist()]

    def among_neighbours(self, concept: int, step: int, candidates: Ints) -> Ints:
        """Those of the sorted candidates that are neighbours, at the cost of the smaller side."""
        fan = self._fan(concept, step)
        if len(candidates) == 1:
            return candidates if has(fan, self._fan_key(concept, step) | candidates.item()) else NO_INTS
        if len(fan) <= len(candidates):
            neighbours = fan & self._neighbour_mask
            return neighbours[contains(candidates, neighbours)]
        return candidates[contains(fan, candidates | self._fan_key(concept, step))]

    def is_joined(self, concept: int, step: int, neighbour: int) -> bool:
        return has(self._fan(concept, step), self._fan_key(concept, step) | neighbour)

    def are_joined(self, concepts: Ints | int, step: int, neighbours: Ints) -> Mask:
        firsts = np.left_shift(concepts, self._concept_shift, dtype=np.int64)
        return contains(self._keys, firsts | (step << self._step_shift) | neighbours)

    def edge_ranges(self, concepts: Ints, first_step: int, step_limit: int) -> tuple[Ints, Ints]:
        """Where each concept's edges along these steps lie, for `follow`."""
        firsts = np.left_shift(concepts, self._concept_shift, dtype=np.int64)
        return (
            self._keys.searchsorted(firsts + (first_step << self._step_shift)),
            self._keys.searchsorted(firsts + (step_limit << self._step_shift)),
        )

    def follow(self, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
        """Each edge in the ranges, as (the range that it is from, the neighbour)."""
        owners, places = spread(starts, ends)
        return owners, self._keys[places] & self._neighbour_mask

    def along(self, concepts: Ints, step: int) -> tuple[Ints, Ints]:
        return self.follow(*self.edge_ranges(concepts, step, step + 1))

    def reach(self, starts: Ints, ends: Ints) -> dict[int, Ints]:
        """For each step among the edges in the ranges, the sorted concepts that it leads to."""
        edges = distinct(self._keys[spread(starts, ends)[1]] & ((1 << self._concept_shift) - 1))
        steps = edges >> self._step_shift
        neighbours = edges & self._neighbour_mask
        firsts = run_starts(steps)
        bounds = [*firsts.tolist(), len(edges)]
        return {step: neighbours[bounds[i] : bounds[i + 1]] for i, step in enumerate(steps[firsts].tolist())}

    def _fan_key(self, concept: int, step: int) -> int:
        return concept << self._concept_shift | step << self._step_shift

    def _fan(self, concept: int, step: int) -> Ints:
        return self._fans(concept).get(step, NO_INTS)

    def _find_fans(self, concept: int) -> dict[int, Ints]:
        keys, fans = self._keys.data, {}
        start, limit = self.offsets.item(concept), self.offsets.item(concept + 1)
        while start < limit:
            end = bisect_right(keys, keys[start] | self._neighbour_mask, start, limit)
            fans[keys[start] >> self._step_shift & self._step_mask] = self._keys[start:end]
            start = end
        return fans


def is_forward(step: int) -> bool:
    """Whether it goes from subject to object, or up the taxonomy."""
    return step % 2 == 0


def graph_arrays(ontology: Ontology) -> tuple[Arrays, dict[str, Any]]:
    """What a `ConceptGraph` is made from."""
    count, relations = len(ontology.iris), ontology.relations
    step_shift, concept_shift = _shifts(count, FIRST_RELATION_STEP + 4 * len(relations))
    reverse = _reverse_steps(relations)

    def both_ways(concepts: Ints, steps: Ints | int, neighbours: Ints) -> Ints:
        concepts, neighbours = concepts.astype(np.int64), neighbours.astype(np.int64)
        there = concepts << concept_shift | np.left_shift(steps, step_shift, dtype=np.int64) | neighbours
        back = neighbours << concept_shift | reverse[steps] << step_shift | concepts
        return np.concatenate([there, back])

    def relation_keys(edges: Ints) -> Ints:
        return both_ways(edges[:, 0], FIRST_RELATION_STEP + 2 * edges[:, 1], edges[:, 2])

    instance_keys = distinct(relation_keys(ontology.edges))
    degrees = np.bincount(instance_keys >> concept_shift, minlength=count)
    fans = instance_keys[run_starts(instance_keys >> step_shift)]
    lower, upper = unpack(distinct(pack(ontology.parents[:, 0], ontology.parents[:, 1])))
    below, above = unpack(_climbs(lower, upper, count))
    has_members = np.bincount(above[ontology.kinds[below] == Kind.INDIVIDUAL], minlength=count) > 0
    class_keys = distinct(relation_keys(ontology.class_edges))
    class_keys = class_keys[~contains(instance_keys, class_keys)] + (2 * len(relations) << step_shift)
    keys = np.concatenate([instance_keys, both_ways(below, UP, above), class_keys])
    del instance_keys, below, above
    keys.sort()
    arrays = {
        **string_arrays("iris", ontology.iris),
        **string_arrays("labels", ontology.labels),
        "kinds": ontology.kinds,
        "degrees": degrees.astype(np.int32),
        "varieties": narrowest(np.bincount(fans >> concept_shift, minlength=count)),
        "has_members": has_members & (ontology.kinds == Kind.CLASS),
        "is_described": np.bincount(ontology.edges[:, 0], minlength=count) > 0,
        "keys": keys,
        "offsets": keys.searchsorted(np.arange(count + 1) << concept_shift),
        "parent_offsets": narrowest(group_offsets(lower, count)),
        "parents": upper.astype(np.int32),
        "child_offsets": narrowest(group_offsets(upper, count)),
        "children": lower[upper.argsort(kind="stable")].astype(np.int32),
    }
    meta = {"relations": list(map(asdict, relations)), "has_class_edges": len(ontology.class_edges) > 0}
    return arrays, meta


def _shifts(concepts: int, steps: int) -> tuple[int, int]:
    concept_bits = concepts.bit_length()
    if 2 * concept_bits + steps.bit_length() > 63:
        raise OntologyError(f"The ontology has too many relations for its {concepts:,} concepts.")
    return concept_bits, concept_bits + steps.bit_length()


def _reverse_steps(relations: list[Relation]) -> Ints:
    """A symmetric relation has only its forward step, which is its own reverse."""
    symmetric = np.array([False] + [relation.symmetric for relation in relations] * 2).repeat(2)
    steps = np.arange(len(symmetric))
    return np.where(symmetric, steps, steps ^ 1)


def _climbs(lower: Ints, upper: Ints, count: int) -> Ints:
    """Every (concept, ancestor) pair, packed, from sorted (concept, parent) pairs that may form cycles."""

    def higher(climbs: Ints, onward: Ints) -> Ints:
        concepts, reached = unpack(climbs)
        below, above = unpack(onward)
        offsets = group_offsets(below, count)
        if len(climbs) + (offsets[reached + 1] - offsets[reached]).sum() > MAX_CLIMBS:
            raise OntologyError(f"The taxonomy has more than {MAX_CLIMBS:,} pairs of concept and ancestor.")
        owners, places = members(offsets, reached)
        return distinct(np.concatenate([climbs, pack(concepts[owners], above[places])]))

    # Most concepts are leaves, so only the others are climbed a level at a time.
    direct = pack(lower, upper)
    inner = closed = direct[np.bincount(upper, minlength=count)[lower] > 0]
    while len(grown := higher(closed, inner)) > len(closed):
        closed = grown
    climbs = higher(direct, closed)
    return climbs[np.not_equal(*unpack(climbs))]
