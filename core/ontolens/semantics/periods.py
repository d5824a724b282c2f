"""Spans of years in a query: "the 1980s", "1990 to 1995", "before 1960"."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from ontolens.arrays.ops import Ints, distinct
from ontolens.ontology.compiled import CompiledOntology
from ontolens.semantics.query_text import QueryText

_YEAR = r"[12]\d{3}"
_PERIOD = re.compile(
    rf"""\b(?:between\s(?P<low>{_YEAR})\sand\s(?P<high>{_YEAR})
    | (?P<start>{_YEAR})\s?(?:[-–]|\.\.|to|until|through)\s?(?P<end>{_YEAR})
    | (?P<decade>[12]\d\d0|\d0)\s?['’]?s
    | (?P<side>before|until|after|since)\s(?P<year>{_YEAR}))\b""",
    re.VERBOSE | re.IGNORECASE,
)
_EARLIEST, _LATEST = 1000, 2999


class Period(NamedTuple):
    start: int
    end: int
    """In tokens."""
    label: str
    years: Ints
    """The ontology's concepts for its years, sorted."""


def find_periods(query: QueryText, ontology: CompiledOntology) -> Iterator[Period]:
    """Only those of which the ontology has some year."""
    for found in _PERIOD.finditer(query.text):
        first, last, label = _years(found)
        years, concepts = ontology.years
        if len(within := concepts[(first <= years) & (years <= last)]):
            starts = [token.start for token in query.tokens]
            start, end = bisect_left(starts, found.start()), bisect_left(starts, found.end())
            if start < end:
                yield Period(start, end, label, distinct(within))


def _years(found: re.Match[str]) -> tuple[int, int, str]:
    if found["decade"]:
        first = int(found["decade"])
        first += 0 if first >= _EARLIEST else 2000 if first < 20 else 1900
        return first, first + 9, f"the {first}s"
    if found["side"]:
        side, year = found["side"].lower(), int(found["year"])
        if side in ("before", "until"):
            return _EARLIEST, year - (side == "before"), f"{year - (side == 'before')} or earlier"
        return year + (side == "after"), _LATEST, f"{year + (side == 'after')} or later"
    first, last = sorted(map(int, (found["low"] or found["start"], found["high"] or found["end"])))
    return first, last, f"{first}–{last}"
