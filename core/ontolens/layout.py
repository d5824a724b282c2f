"""Places a diagram's nodes and edge labels in columns, from left to right.

Nodes go in the even columns, by their distance from a root. Each edge's label takes a slot of its own in the
odd column between its ends. Slots in a column are stacked, so nothing can overlap, whatever the names.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from ontolens.diagram import Diagram, Edge, Node, Role

_NODE_PADDING = (10.0, 6.0)
_CORNER_RADIUS = 14.0
WRAP_WIDTHS = (190.0, 110.0, 76.0)
_STRAIGHT_GAP = 13.0
_CURVED_GAP = 26.0
_ARROW_LENGTH = 7.0
_MOST_UNEVEN = 2  # nodes that one side of a centre may have more than the other

Size = tuple[float, float]
Point = tuple[float, float]
Measure = Callable[[str, bool, float], Size]
"""From a text, whether it names a node, and the width to wrap it at, to the room that it takes."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Route(NamedTuple):
    """An edge runs from `start`, along the foot of its label, to `end`."""

    edge: Edge
    label: Box
    start: Point
    end: Point

    def curves(self) -> list[tuple[Point, Point, Point]]:
        """The line from `start` to the arrowhead, as cubic curves: two control points and an end."""
        label, foot = self.label, self.label.y + self.label.height
        stops = [(label.x, foot), (label.x + label.width, foot)]
        if self.start[0] > label.x:
            stops.reverse()
        elif self.end[0] < label.x:  # both ends are in one column, so it doubles back beneath its label
            stops += [(x, y + 2) for x, y in reversed(stops)]
        return [
            (((x + next_x) / 2, y), ((x + next_x) / 2, next_y), (next_x, next_y))
            for (x, y), (next_x, next_y) in pairwise([self.start, *stops, self._neck()])
        ]

    def arrowhead(self) -> list[Point]:
        x, y = self._neck()
        return [self.end, (x, y - _ARROW_LENGTH / 2), (x, y + _ARROW_LENGTH / 2)]

    def _neck(self) -> Point:
        x, y = self.end
        return x - math.copysign(_ARROW_LENGTH, x - self.label.x), y


class Layout(NamedTuple):
    nodes: tuple[tuple[Node, Box], ...]
    routes: tuple[Route, ...]
    wrap: float
    size: Size

    def scale_in(self, room: Size) -> float:
        return min(1.0, room[0] / self.size[0], room[1] / self.size[1])


@dataclass(eq=False)
class _Slot:
    width: float
    above: float
    below: float
    column: int
    x: float = 0.0
    y: float = 0.0
    """The height at which edges meet it: a node's middle, or a label's foot."""
    neighbours: list["_Slot"] = field(default_factory=list)

    def box(self) -> Box:
        return Box(self.x, self.y - self.above, self.width, self.above + self.below)


def corner_radius(node: Node, box: Box) -> float:
    """A class is a box, and any other node a pill."""
    return 4.0 if node.role is Role.CLASS else min(_CORNER_RADIUS, box.height / 2)


def lay_out(diagram: Diagram, measure: Measure, room: Size, centre: str | None = None) -> Layout:
    """The arrangement that needs the least shrinking to fit `room`. The diagram must have a node.

    `centre` is the key of a node that every edge touches, to stand with the others on both sides.
    """
    choices = list(_rooted_depths(diagram)) if centre is None else [_depths_around(centre, diagram)]
    best = None
    for wrap, depths in product(WRAP_WIDTHS, choices):
        layout = _arrange(diagram, depths, measure, wrap)
        # A later arrangement is harder to read, so it has to be clearly larger.
        if best is None or layout.scale_in(room) > 1.06 * best.scale_in(room):
            best = layout
        if best.scale_in(room) > 0.88:
            break
    assert best is not None
    return best


def _rooted_depths(diagram: Diagram) -> Iterator[dict[str, int]]:
    """Long chains first, as they read like a sentence; then folded."""
    graph = nx.Graph(diagram.to_networkx())
    distances = dict(nx.all_pairs_shortest_path_length(graph))
    nodes = sorted(diagram.nodes, key=lambda n: (-max(distances[n.key].values()), n.role is not Role.CONCEPT))
    root_for_reach: dict[int, str] = {}
    for node in nodes:
        root_for_reach.setdefault(max(distances[node.key].values()), node.key)
    for root in root_for_reach.values():
        depths = dict(distances[root])
        for node in nodes:
            if node.key not in depths:
                depths.update(distances[node.key])
        yield depths


def _depths_around(centre: str, diagram: Diagram) -> dict[str, int]:
    """Edges run from left to right, but relations change sides until the sides are about as tall."""
    sides: dict[str, int] = {}
    for edge in sorted(diagram.edges, key=lambda it: not it.is_taxonomy):
        sides.setdefault(*((edge.source, -1) if edge.target == centre else (edge.target, 1)))
    fixed = {key for edge in diagram.edges if edge.is_taxonomy for key in (edge.source, edge.target)}
    for key in reversed(sides):
        if key not in fixed and sides[key] * sum(sides.values()) > _MOST_UNEVEN:
            sides[key] *= -1
    sides[centre] = 0
    first = min(sides.values())
    return {key: side - first for key, side in sides.items()}


def _arrange(diagram: Diagram, depths: dict[str, int], measure: Measure, wrap: float) -> Layout:
    names = {node.key: node.label for node in diagram.nodes}
    nodes = {}
    for key, depth in depths.items():
        width, height = measure(names[key], True, wrap)
        half = height / 2 + _NODE_PADDING[1]
        nodes[key] = _Slot(width + 2 * _NODE_PADDING[0], half, half, 2 * depth)
    labels = []
    for edge in diagram.edges:
        width, height = measure(edge.label, False, wrap)
        ends = [nodes[edge.source], nodes[edge.target]]
        label = _Slot(max(width, 16.0), height + 2, 0.0, min(end.column for end in ends) + 1, neighbours=ends)
        labels.append(label)
        for end in ends:
            end.neighbours.append(label)

    slots = [*nodes.values(), *labels]
    columns: list[list[_Slot]] = [[] for _ in range(max(slot.column for slot in slots) + 1)]
    for slot in slots:
        columns[slot.column].append(slot)
    _settle_heights(columns)
    width = _settle_widths(columns)
    top = min(slot.y - slot.above for slot in slots)
    for slot in slots:
        slot.y -= top

    ports = _ports(list(nodes.values()))
    routes = tuple(
        Route(edge, label.box(), ports[nodes[edge.source], label][0], ports[nodes[edge.target], label][-1])
        for edge, label in zip(diagram.edges, labels, strict=True)
    )
    placed = tuple((node, nodes[node.key].box()) for node in diagram.nodes)
    return Layout(placed, routes, wrap, (width, max(slot.y + slot.below for slot in slots)))


def _settle_heights(columns: list[list[_Slot]]) -> None:
    """Sweep right, left and right again, drawing each slot level with its neighbours in the last column."""
    for step in (1, -1, 1):
        for column in columns[::step]:
            for slot in column:
                beside = [other.y for other in slot.neighbours if other.column == slot.column - step]
                slot.y = fmean(beside) if beside else slot.y
            _stack(column)
    # A label goes level with the end that has fewer edges, so that its edge bends only once.
    for column in columns[1::2]:
        for label in column:
            ends = sorted(label.neighbours, key=lambda end: -end.column)
            label.y = min(ends, key=lambda end: sum(n.column == label.column for n in end.neighbours)).y
        _stack(column)


def _stack(column: list[_Slot]) -> None:
    """Move slots apart by as little as possible: those that collide form a block, centred on their wishes."""
    column.sort(key=lambda slot: slot.y)
    gap = 3.0 if column[0].column % 2 else 7.0
    offsets = [0.0]
    for upper, lower in pairwise(column):
        offsets.append(offsets[-1] + upper.below + gap + lower.above)
    blocks: list[list[float]] = []
    for slot, offset in zip(column, offsets, strict=True):
        blocks.append([slot.y - offset])
        while len(blocks) > 1 and fmean(blocks[-2]) > fmean(blocks[-1]):
            last = blocks.pop()
            blocks[-1] += last
    shifts = [fmean(block) for block in blocks for _ in block]
    for slot, offset, shift in zip(column, offsets, shifts, strict=True):
        slot.y = offset + shift


def _settle_widths(columns: list[list[_Slot]]) -> float:
    left = 0.0
    for number, column in enumerate(columns):
        if number:
            drops = [abs(a.y - b.y) for a in column for b in a.neighbours if b.column == number - 1]
            left += min(_STRAIGHT_GAP + max(drops, default=0.0) / 2, _CURVED_GAP)
        width = max(slot.width for slot in column)
        for slot in column:
            if number % 2:
                slot.width = width
            slot.x = left + (width - slot.width) * (0.0 if column is columns[-1] else 0.5 if number else 1.0)
        left += width
    return left


def _ports(nodes: list[_Slot]) -> dict[tuple[_Slot, _Slot], list[Point]]:
    """Where each edge meets a node's outline. Edges on one side are spread to keep arrowheads apart."""
    ports = defaultdict(list)
    for node in nodes:
        for side in (-1, 1):
            labels = sorted((n for n in node.neighbours if n.column == node.column + side), key=lambda n: n.y)
            spacing = min(10.0, 1.5 * node.above / max(len(labels), 1))
            radius = min(_CORNER_RADIUS, node.above)
            for place, label in enumerate(labels):
                drop = (place - (len(labels) - 1) / 2) * spacing
                into_corner = max(0.0, abs(drop) - (node.above - radius))
                inset = radius - math.sqrt(radius**2 - into_corner**2)
                x = node.x + inset if side < 0 else node.x + node.width - inset
                ports[node, label].append((x, node.y + drop))
    return ports
