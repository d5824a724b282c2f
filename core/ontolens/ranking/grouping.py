"""SCRD step 7's groups: exact one-dimensional k-means, by dynamic programming (Wang and Song, 2011)."""

from collections.abc import Iterator

import numpy as np

from ontolens.arrays.ops import Floats, Ints, run_starts

MAX_SPAN = 0.05  # of the top score


def group_numbers(scores: Floats, k: int | None) -> Ints:
    """The group of each score, from 0, for scores in descending order. Equal scores share a group.

    With no k, it is the smallest at which no group spans more than MAX_SPAN.
    """
    firsts = run_starts(scores)
    values = scores[firsts].tolist()
    starts = list(range(len(values)))
    if len(values) > 1 and (k is None or k < len(values)):
        widest = MAX_SPAN * values[0]
        for starts in _partitions(
            scores[firsts], np.diff(firsts, append=len(scores)), k or _fewest(values, widest)
        ):
            ends = [*starts[1:], len(values)]
            if k or all(
                values[start] - values[end - 1] <= widest for start, end in zip(starts, ends, strict=True)
            ):
                break
    return firsts[starts].searchsorted(np.arange(len(scores)), "right") - 1


def _fewest(values: list[float], widest: float) -> int:
    """No partition into fewer groups can keep them all within the span."""
    count, top = 1, values[0]
    for value in values:
        if top - value > widest:
            count, top = count + 1, value
    return count


def _partitions(values: Floats, weights: Ints, first_k: int) -> Iterator[list[int]]:
    """Where each group of the best partition starts, for each k from the first."""
    values = values - values.mean()  # keeps the sums precise
    count, total = (np.append(0.0, np.cumsum(it)) for it in (weights, weights * values))
    # The sum of squared deviations is least where the sum over groups of total² / size is greatest.
    # gain[i, j] is that for the group from value i to value j.
    gain, sizes = total[1:] - total[:-1, None], count[1:] - count[:-1, None]
    gain *= gain
    gain /= np.maximum(sizes, 1)
    np.putmask(gain, sizes <= 0, -np.inf)
    best = [gain[0]]
    options = sizes[1:]
    for k in range(1, len(values) + 1):
        if k >= first_k:
            starts = [len(values)]
            for before in reversed(best[:-1]):
                starts.append(int((before[:-1] + gain[1:, starts[-1] - 1]).argmax()) + 1)
            yield [0, *starts[:0:-1]]
        best.append(np.add(gain[1:], best[-1][:-1, None], out=options).max(axis=0))
