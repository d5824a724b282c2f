"""Why a score is what it is, as a tree whose parts recombine to the score."""

import math
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class Operator(StrEnum):
    VALUE = "value"
    SUM = "sum"
    PRODUCT = "product"
    RATIO = "ratio"


class Explanation(NamedTuple):
    value: float
    label: str
    operator: Operator = Operator.VALUE
    children: tuple["Explanation", ...] = ()


def sum_of(label: str, parts: Iterable[Explanation]) -> Explanation:
    children = tuple(parts)
    return Explanation(sum([child.value for child in children], 0.0), label, Operator.SUM, children)


def product_of(label: str, *factors: Explanation) -> Explanation:
    return Explanation(math.prod([factor.value for factor in factors]), label, Operator.PRODUCT, factors)


def ratio_of(label: str, above: Explanation, below: Explanation) -> Explanation:
    """Nothing out of nothing is 0."""
    value = above.value / below.value if below.value else 0.0
    return Explanation(value, label, Operator.RATIO, (above, below))
