"""The ways in which a user can steer a search."""

from dataclasses import dataclass
from typing import NamedTuple

from ontolens.errors import QueryError


class Filter(NamedTuple):
    """The same as `field:value` in the query."""

    field: str
    value: str


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchOptions:
    ranker: str = "auto"
    top: int = 10
    offset: int = 0
    """Hits to pass over, for paging."""
    plain: bool = False
    """Read the query as prose, with no operators or quotes."""
    filters: tuple[Filter, ...] = ()
    fold_copies: bool = False

    senses: tuple[tuple[str, str], ...] = ()
    """Pairs of words in the query and the IRI of the concept that they mean."""
    words: tuple[str, ...] = ()
    """Words in the query that are not to be read as a concept."""
    only: str = ""
    """The key of the one interpretation to keep."""
    ruled_out: tuple[str, ...] = ()

    delta: float | None = None
    """δ, the weight of relations against concepts. None is the library's setting."""
    groups: int | None = None
    """k, the number of relevance groups. None lets the scores decide."""
    k1: float = 1.2
    b: float = 0.75

    def __post_init__(self) -> None:
        rules = {
            "top can't be negative": self.top >= 0,
            "offset can't be negative": self.offset >= 0,
            "delta must be between 0 and 1": self.delta is None or 0 <= self.delta <= 1,
            "groups must be at least 1": self.groups is None or self.groups >= 1,
            "k1 must be between 0 and 100": 0 <= self.k1 <= 100,
            "b must be between 0 and 1": 0 <= self.b <= 1,
        }
        for rule, holds in rules.items():
            if not holds:
                raise QueryError(f"{rule}.")
