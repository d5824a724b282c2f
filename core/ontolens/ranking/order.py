"""Puts hits in their final order. Any page of it is a slice of the one whole order."""

from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import NO_INTS, Floats, Ints
from ontolens.ranking.grouping import group_numbers
from ontolens.store.snapshot import Snapshot

GROUPED = 200  # leading hits that importance may reorder
_DECIMALS = 12  # scores that differ only by rounding error are ties


class Order(NamedTuple):
    rows: Ints
    groups: Ints = NO_INTS
    """For the leading rows, from 0."""
    moves: Ints = NO_INTS
    """For the same rows, the places gained through importance."""


def leading_rows(scores: Floats, count: int) -> Ints:
    """The rows with a score above 0 that are at least as good as the count-th best, and perhaps some more."""
    floor = 0.0
    blocks = max(2 * count, 256)
    if count and len(scores) > 4 * blocks:
        # So many blocks have a row that reaches this floor, which is far cheaper to find than by partition.
        peaks = scores[: len(scores) // blocks * blocks].reshape(-1, blocks).max(axis=0)
        floor = float(np.partition(peaks, -count)[-count]) - 10.0**-_DECIMALS
    return (scores > max(floor, 0.0)).nonzero()[0]


def by_relevance(scores: Floats, count: int, snapshot: Snapshot) -> Ints:
    """At least the first `count` hits, best first and then by id, and any that tie with the last."""
    rows = leading_rows(scores, count)
    losses = -scores[rows].round(_DECIMALS)
    order = np.lexsort((snapshot.documents.id_ranks[rows], losses))
    if 0 < count < len(rows):
        order = order[: losses[order].searchsorted(losses[order[count - 1]], "right")]
    return rows[order]


def composite_order(scores: Floats, count: int, k: int | None, snapshot: Snapshot) -> Order:
    """SCRD step 7: groups by relevance, and within each by importance, relevance and id."""
    rows = by_relevance(scores, max(count, GROUPED), snapshot)
    losses = -scores[rows].round(_DECIMALS)
    grouped = len(rows) if len(rows) <= GROUPED else int(losses.searchsorted(losses[GROUPED - 1], "right"))
    groups = group_numbers(-losses[:grouped], k)
    order = np.lexsort((-snapshot.links.counts[rows[:grouped]], groups))
    return Order(np.append(rows[order], rows[grouped:]), groups, order - np.arange(grouped))
