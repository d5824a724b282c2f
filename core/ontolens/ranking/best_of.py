"""A score that is the strongest of several reasons."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats, Ints, run_starts
from ontolens.explanation import Explanation
from ontolens.ranking.scores import Factors, Part

_DENSE = 16  # with a score in more than one row of so many, an array of all rows is quicker


class Reason(NamedTuple):
    label: str
    rows: Ints
    """Sorted."""
    strengths: Floats

    def strength_of(self, row: int) -> float:
        place = bisect_left(self.rows.data, row)
        return self.strengths.item(place) if place < len(self.rows) and self.rows.item(place) == row else 0.0


def best_of(label: str, reasons: Sequence[Reason], weight: Explanation, size: int) -> Part:
    reasons = [it for it in reasons if len(it.rows)] or reasons[:1]
    rows: Ints | None = reasons[0].rows
    strengths = reasons[0].strengths
    if len(reasons) > 1 and sum(len(it.rows) for it in reasons) * _DENSE > size:
        rows, strengths = None, np.zeros(size)
        for reason in reasons:
            np.maximum.at(strengths, reason.rows, reason.strengths)
    elif len(reasons) > 1:
        every_row = np.concatenate([it.rows for it in reasons])
        order = every_row.argsort(kind="stable")  # which only has to merge sorted runs
        firsts = run_starts(every_row[order])
        rows = every_row[order[firsts]]
        strengths = np.maximum.reduceat(np.concatenate([it.strengths for it in reasons])[order], firsts)

    def factors(place: int) -> Factors:
        row, strength = place if rows is None else rows.item(place), strengths.item(place)
        return Explanation(
            strength, next(it.label for it in reasons if it.strength_of(row) == strength)
        ), weight

    return Part(label, rows, strengths * weight.value, factors)
