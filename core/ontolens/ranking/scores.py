"""Scores for all documents at once, which can explain themselves.

A ranker builds its score from these parts, so the explanation is made by the code that made the score.
"""

import math
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from ontolens.arrays.ops import Floats, Ints, find
from ontolens.explanation import Explanation, product_of, sum_of

Factors = tuple[Explanation, ...]


class Score(Protocol):
    def add_to(self, totals: Floats, weight: float) -> None:
        """Add the weighted score of every row."""

    def at(self, rows: Ints) -> Floats:
        """The scores of these rows only."""

    def explain(self, rows: Ints, weights: Factors) -> list[Explanation | None]:
        """For each row, how its score times the weights comes about. None where it has no score."""


class Part:
    """A score that some rows have."""

    def __init__(
        self,
        label: str,
        rows: Ints | None,
        values: Floats,
        factors: Callable[[int], Factors] | None = None,
    ) -> None:
        """`rows` are sorted, or None for all. `factors` gives what the value at an index is a product of."""
        self.label, self.rows, self.values, self._factors = label, rows, values, factors

    def add_to(self, totals: Floats, weight: float) -> None:
        values = self.values if weight == 1 else self.values * weight
        if self.rows is None:
            totals += values
        else:
            np.add.at(totals, self.rows, values)

    def at(self, rows: Ints) -> Floats:
        if self.rows is None:
            return self.values[rows]
        places, has_score = find(self.rows, rows)
        return self.values[places] * has_score if len(self.rows) else np.zeros(len(rows))

    def explain(self, rows: Ints, weights: Factors) -> list[Explanation | None]:
        places, has_score = (rows, self.values[rows] != 0) if self.rows is None else find(self.rows, rows)
        return [
            self._explain(place, weights) if is_scored else None
            for place, is_scored in zip(places.tolist(), has_score.tolist(), strict=True)
        ]

    def weighted(self, weight: Explanation) -> "Part":
        factors = self._factors or (lambda place: (Explanation(self.values.item(place), "score"),))
        return Part(
            self.label, self.rows, self.values * weight.value, lambda place: (*factors(place), weight)
        )

    def _explain(self, place: int, weights: Factors) -> Explanation:
        if self._factors:
            return product_of(self.label, *self._factors(place), *weights)
        value = self.values.item(place)
        return (
            product_of(self.label, Explanation(value, "score"), *weights)
            if weights
            else Explanation(value, self.label)
        )


class Sum:
    """Its weights are passed down to the parts, so that each level shows what it really adds."""

    def __init__(self, label: str, parts: Sequence[Score], *weights: Explanation) -> None:
        self.label, self.parts, self.weights = label, parts, weights
        self._known: tuple[Floats, float] | None = None

    def totals(self, size: int) -> Floats:
        totals = np.zeros(size)
        self.add_to(totals, 1.0)
        return totals

    def add_to(self, totals: Floats, weight: float) -> None:
        if self._known:
            totals += self._known[0] * (self._known[1] * weight)
            return
        for factor in self.weights:
            weight *= factor.value
        for part in self.parts:
            part.add_to(totals, weight)

    def at(self, rows: Ints) -> Floats:
        weight = math.prod([factor.value for factor in self.weights])
        return sum([part.at(rows) for part in self.parts], np.zeros(len(rows))) * weight

    def explain(self, rows: Ints, weights: Factors = ()) -> list[Explanation | None]:
        by_part = [part.explain(rows, (*self.weights, *weights)) for part in self.parts]
        by_row = ([part[place] for part in by_part] for place in range(len(rows)))
        return [sum_of(self.label, filter(None, parts)) if any(parts) else None for parts in by_row]

    def weighted(self, *weights: Explanation) -> "Sum":
        weighted = Sum(self.label, self.parts, *self.weights, *weights)
        if self._known:
            weighted._known = (self._known[0], self._known[1] * math.prod([it.value for it in weights]))
        return weighted

    def scaled_to_best(self, size: int) -> "Sum":
        """So that the best row has 1. The totals that this takes are kept, and not added up again."""
        totals = self.totals(size)
        best = float(totals.max(initial=0)) or 1.0
        scaled = self.weighted(Explanation(1 / best, "scale, against the best document"))
        scaled._known = (totals, 1 / best)
        return scaled
