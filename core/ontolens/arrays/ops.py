"""Operations on sorted and ragged arrays."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Scalar = TypeVar("Scalar", bound=np.generic)

NO_INTS: Ints = np.zeros(0, np.int64)
NO_FLOATS: Floats = np.zeros(0)
_MANY = 2000  # values, from which a few more calls cost nothing beside the work


def offsets_of(sizes: Ints | Mask | list[int]) -> Ints:
    """Where each run starts when they are laid end to end, and where the last one ends."""
    offsets = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=offsets[1:])
    return offsets


def group_offsets(groups: Ints, count: int) -> Ints:
    """Offsets of groups 0 to count - 1 in an array that is sorted by group."""
    return offsets_of(np.bincount(groups, minlength=count))


def spread(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Every index in the ranges, as (the range that it is from, the index)."""
    sizes = np.subtract(ends, starts, dtype=np.int64)
    owners = np.arange(len(sizes)).repeat(sizes)
    indexes = (ends - sizes.cumsum())[owners]
    indexes += np.arange(len(owners))
    return owners, indexes


def members(offsets: Ints, groups: Ints) -> tuple[Ints, Ints]:
    """`spread` over chosen groups of a ragged array."""
    return spread(offsets[groups], offsets[1:][groups])


def find(haystack: Ints, needles: Ints) -> tuple[Ints, Mask]:
    """Each needle's index in the sorted haystack, and whether it is there at all."""
    if not len(haystack):
        return np.zeros(len(needles), np.int64), np.zeros(len(needles), np.bool_)
    places = haystack[:-1].searchsorted(needles)
    return places, haystack[places] == needles


def contains(haystack: Ints, needles: Ints) -> Mask:
    return find(haystack, needles)[1]


def has(haystack: Ints, needle: int) -> bool:
    """`contains` for one needle, at a fraction of the cost of any array operation."""
    values = haystack.data
    place = bisect_left(values, needle)
    return place < len(values) and values[place] == needle


def find_all(haystack: Ints, needles: Ints) -> tuple[Ints, Ints]:
    """Every match in a sorted haystack with repeats, as (needle's index, haystack's index)."""
    return spread(haystack.searchsorted(needles), haystack.searchsorted(needles, "right"))


def intersect(first: Ints, second: Ints) -> Ints:
    """Of two sorted arrays with no repeats."""
    if len(first) > len(second):
        first, second = second, first
    return first[contains(second, first)]


def run_starts(values: NDArray[Any]) -> Ints:
    """Indexes at which a sorted array takes a new value."""
    changes = np.empty(len(values), np.bool_)
    changes[:1] = True
    np.not_equal(values[1:], values[:-1], out=changes[1:])
    return changes.nonzero()[0]


def distinct(values: NDArray[Scalar]) -> NDArray[Scalar]:
    """Sorted. Several times faster than `np.unique`, which hashes."""
    ordered = np.sort(values)
    return ordered[run_starts(ordered)]


def related(values: Ints, pairs_of: Callable[[Ints], tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    """`pairs_of(values)`, which pairs indexes into `values` with results, asking about each value once."""
    asked = distinct(values)
    owners, results = pairs_of(asked)
    numbers = np.empty(asked.max(initial=0) + 1, np.int32)
    numbers[asked] = np.arange(len(asked))
    owners, places = members(group_offsets(owners, len(asked)), numbers[values])
    return owners, results[places]


def tally(values: Ints) -> tuple[Ints, Ints]:
    """The distinct values in order, and how often each occurs."""
    ordered = np.sort(values)
    starts = run_starts(ordered)
    return ordered[starts], np.diff(starts, append=len(ordered))


def stable_order(keys: Ints) -> Ints:
    """A stable `argsort`. Plain sorting is several times faster, so each key carries its index if it can."""
    index_bits = len(keys).bit_length()
    is_quick = len(keys) < _MANY or keys.itemsize <= 2  # NumPy sorts those by radix
    if is_quick or keys.min() < 0 or int(keys.max()).bit_length() + index_bits > 63:
        return keys.argsort(kind="stable")
    order: Ints = np.left_shift(keys, index_bits, dtype=np.int64)
    order |= np.arange(len(keys))
    order.sort()
    order &= (1 << index_bits) - 1
    return order


def sum_by(keys: Ints, values: NDArray[Scalar]) -> tuple[Ints, NDArray[Scalar]]:
    """The distinct keys in order, and the sum of the values of each."""
    order = stable_order(keys)
    ordered = keys[order]
    starts = run_starts(ordered)
    return ordered[starts], np.add.reduceat(values[order], starts)


def best_by(groups: Ints, values: Floats) -> Ints:
    """The index of the first greatest value in each run of a sorted array of groups."""
    starts = run_starts(groups)
    peaks = np.maximum.reduceat(values, starts).repeat(np.diff(starts, append=len(groups)))
    winners: Ints = (values == peaks).nonzero()[0]
    return winners.take(run_starts(groups[winners]))


def softmax_by(groups: Ints, scores: Floats) -> Floats:
    """The softmax within each run of a sorted array of groups, beside one more choice whose score is 0."""
    starts = run_starts(groups)
    sizes = np.diff(starts, append=len(groups))
    peaks = np.maximum(np.maximum.reduceat(scores, starts), 0)
    odds = np.exp(scores - peaks.repeat(sizes))
    shares: Floats = odds / (np.add.reduceat(odds, starts) + np.exp(-peaks)).repeat(sizes)
    return shares


def scattered(places: Ints, values: NDArray[Scalar], size: int) -> NDArray[Scalar]:
    """The values at their places, and zero elsewhere."""
    spread_out = np.zeros(size, values.dtype)
    spread_out[places] = values
    return spread_out


def pack(high: Ints | int, low: Ints | int) -> Ints:
    """Pairs of 31-bit numbers as single keys that sort as the pairs do."""
    keys: Ints = np.left_shift(high, 32, dtype=np.int64) | low
    return keys


def unpack(keys: Ints) -> tuple[Ints, Ints]:
    return keys >> 32, keys & 0xFFFFFFFF


def narrowest(values: Ints) -> Ints:
    """Numbers from 0 up, in the smallest type that holds them."""
    largest = int(values.max(initial=0))
    # Unsigned 64-bit integers would turn into floats when mixed with signed ones.
    return values.astype(np.min_scalar_type(largest) if largest < 2**32 else np.int64, copy=False)


def joined(parts: list[Ints]) -> Ints:
    return np.concatenate([NO_INTS, *parts])
