"""Scores for all documents at once, which can explain themselves.

A ranker builds its score from these parts, so the explanation is made by the code that made the score.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np

from ontolens.arrays.ops import Floats, Ints, find
from ontolens.explanation import Explanation, product_of, sum_of

Factors = tuple[Explanation, ...]


class Score(Protocol):
    def add_to(self, totals: Floats, weight: float) -> None:
        """Add the weighted score of every row."""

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

    def totals(self, size: int) -> Floats:
        totals = np.zeros(size)
        self.add_to(totals, 1.0)
        return totals

    def add_to(self, totals: Floats, weight: float) -> None:
        for factor in self.weights:
            weight *= factor.value
        for part in self.parts:
            part.add_to(totals, weight)

    def explain(self, rows: Ints, weights: Factors = ()) -> list[Explanation | None]:
        by_part = [part.explain(rows, (*self.weights, *weights)) for part in self.parts]
        by_row = ([part[place] for part in by_part] for place in range(len(rows)))
        return [sum_of(self.label, filter(None, parts)) if any(parts) else None for parts in by_row]

    def weighted(self, *weights: Explanation) -> "Sum":
        return Sum(self.label, self.parts, *self.weights, *weights)

    def scaled_to_best(self, size: int) -> "Sum":
        """So that the best row has 1."""
        best = float(self.totals(size).max(initial=0))
        return self.weighted(Explanation(1 / best, "scale, against the best document")) if best else self
