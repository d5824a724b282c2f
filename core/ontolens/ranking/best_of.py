"""A score that is the strongest of several reasons."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats, Ints, best_by
from ontolens.explanation import Explanation
from ontolens.ranking.scores import Factors, Part


class Reason(NamedTuple):
    label: str
    rows: Ints
    """Sorted."""
    strengths: Floats


def best_of(label: str, reasons: Sequence[Reason], weight: Explanation) -> Part:
    reasons = [it for it in reasons if len(it.rows)] or reasons[:1]
    rows, strengths = reasons[0].rows, reasons[0].strengths
    origins = np.zeros(len(rows), np.int8)
    if len(reasons) > 1:
        rows, strengths = (
            np.concatenate([it.rows for it in reasons]),
            np.concatenate([it.strengths for it in reasons]),
        )
        order = rows.argsort(kind="stable")  # which only has to merge sorted runs
        best = order[best_by(rows[order], strengths[order])]
        origins = np.arange(len(reasons), dtype=np.int8).repeat([len(it.rows) for it in reasons])[best]
        rows, strengths = rows[best], strengths[best]

    def factors(place: int) -> Factors:
        return Explanation(strengths.item(place), reasons[origins.item(place)].label), weight

    return Part(label, rows, strengths * weight.value, factors)
