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
    if len(values) > 1:
        for starts in _partitions(scores[firsts], np.diff(firsts, append=len(scores))):
            spans = (
                values[start] - values[end - 1]
                for start, end in zip(starts, [*starts[1:], len(values)], strict=True)
            )
            if len(starts) == k or (k is None and all(span <= MAX_SPAN * values[0] for span in spans)):
                break
    return firsts[starts].searchsorted(np.arange(len(scores)), "right") - 1


def _partitions(values: Floats, weights: Ints) -> Iterator[list[int]]:
    """Where each group of the best partition starts, for k = 1, 2 and so on."""
    values = values - values.mean()  # keeps the sums of squares precise
    count, total, squares = (np.append(0.0, np.cumsum(weights * values**power)) for power in range(3))
    # cost[j, i] is the sum of squared deviations of the group from value i to value j.
    sizes = count[1:, None] - count[:-1]
    with np.errstate(divide="ignore", invalid="ignore"):
        cost = squares[1:, None] - squares[:-1] - (total[1:, None] - total[:-1]) ** 2 / sizes
    cost[sizes <= 0] = np.inf
    best = cost[:, 0]
    choices: list[Ints] = []
    every = np.arange(len(values))
    for _ in values:
        starts = [len(values)]
        for choice in reversed(choices):
            starts.append(choice.item(starts[-1] - 1))
        yield [0, *starts[:0:-1]]
        options = cost + np.append(np.inf, best[:-1])
        choices.append(options.argmin(axis=1))
        best = options[every, choices[-1]]
