"""Counts of all the hits by concept, type, folder and year. Each count is what its filter would leave."""

import datetime
import os
from collections import Counter
from dataclasses import replace

from ontolens.arrays.ops import Ints, distinct, tally
from ontolens.options import Filter
from ontolens.query.properties import property_mask
from ontolens.ranking.protocol import Request
from ontolens.results import FacetValue
from ontolens.searching.concept_facet import concept_facet
from ontolens.searching.documents import short_path
from ontolens.searching.folders import folders_of, total_under
from ontolens.searching.search import score
from ontolens.store.collection import Collection

MOST_VALUES = 8


def facets(request: Request) -> dict[str, tuple[FacetValue, ...]]:
    documents, settings = request.snapshot.documents, request.settings
    outcome, folders = score(request), folders_of(documents, settings)
    is_hit = outcome.standing > 0
    concepts = concept_facet(request, is_hit.nonzero()[0], outcome.ranking.intent, MOST_VALUES)
    is_hit[[row for rows in outcome.copies.values() for row in rows]] = True
    rows = is_hit.nonzero()[0]
    found = {
        "concept": concepts,
        "type": tuple(
            FacetValue(it, n, Filter("type", it)) for it, n in _commonest(documents.count_by("kind", rows))
        ),
        "folder": tuple(
            FacetValue(short_path(it, settings), n, Filter("folder", it))
            for it, n in _commonest(_by_branch(folders.count(rows), settings.documents))
        ),
        "date": tuple(
            FacetValue(it, n, Filter("date", it))
            for it, n in sorted(_commonest(_by_year(documents, rows)), reverse=True)
        ),
    }
    if not outcome.copies:
        return found

    def folded(value: FacetValue) -> FacetValue:
        """Copies may be of other types and in other folders, and count once in each."""
        field, wanted = value.filter
        passes = (
            folders.under(wanted) if field == "folder" else property_mask(field, wanted, request.snapshot)
        )
        return replace(value, count=len(distinct(documents.fingerprints[is_hit & passes])))

    return {name: tuple(map(folded, values)) for name, values in found.items()}


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda it: (-it[1], it[0]))[:MOST_VALUES]


def _by_year(documents: Collection, rows: Ints) -> Counter[str]:
    days, counts = tally(documents.column(lambda segment: segment.rows.numbers("day"))[rows])
    years: Counter[str] = Counter()
    for day, count in zip(days.tolist(), counts.tolist(), strict=True):
        if day:
            years[f"{datetime.date.fromordinal(day).year:04}"] += count
    return years


def _by_branch(folders: Counter[str], sources: tuple[str, ...]) -> Counter[str]:
    """By source or, where all the hits share a folder, by the folders inside it."""
    by_source = +Counter({it: total_under(it, folders) for it in sources})
    if len(by_source) != 1:
        return by_source
    shared = os.path.commonpath(list(folders))
    inside: Counter[str] = Counter()
    for folder, count in folders.items():
        if name := folder[len(shared) :].lstrip(os.sep).partition(os.sep)[0]:
            inside[os.path.join(shared, name)] += count
    return inside or by_source
