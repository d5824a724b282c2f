"""Counts of all the hits by concept, type, folder and year. Each count is what its filter would leave."""

import datetime
import os
from collections import Counter
from dataclasses import replace

import numpy as np

from ontolens.arrays.ops import Ints, distinct, tally
from ontolens.options import Filter
from ontolens.paths import is_under
from ontolens.query.properties import property_mask
from ontolens.ranking.protocol import Request
from ontolens.results import FacetValue
from ontolens.searching.documents import short_path
from ontolens.searching.search import Outcome, score

MOST_VALUES = 8


def facets(request: Request) -> dict[str, tuple[FacetValue, ...]]:
    outcome = score(request)
    is_hit = outcome.standing > 0
    is_hit[[row for rows in outcome.copies.values() for row in rows]] = True
    found = _facets(request, outcome, is_hit.nonzero()[0])
    if not outcome.copies:
        return found

    def folded(value: FacetValue) -> FacetValue:
        """Copies may be of other types and in other folders, and count once in each."""
        chosen = is_hit & property_mask(*value.filter, request.snapshot)
        return replace(value, count=len(distinct(request.snapshot.documents.fingerprints[chosen])))

    return {name: tuple(map(folded, values)) for name, values in found.items()}


def _facets(request: Request, outcome: Outcome, rows: Ints) -> dict[str, tuple[FacetValue, ...]]:
    documents = request.snapshot.documents
    intent = outcome.ranking.intent
    asked = [it.concept for it in intent.understanding.concepts] if intent else []
    days = Counter(documents.column(lambda segment: segment.rows.numbers("day"))[rows].tolist())
    years: Counter[str] = Counter()
    for day, count in days.items():
        if day:
            years[f"{datetime.date.fromordinal(day).year:04}"] += count
    folders = _folders(documents.count_by("path", rows), request.settings.documents)
    return {
        "concept": _concepts(request, rows, asked),
        "type": tuple(
            FacetValue(it, n, Filter("type", it)) for it, n in _commonest(documents.count_by("kind", rows))
        ),
        "folder": tuple(
            FacetValue(short_path(it, request.settings), n, Filter("folder", it))
            for it, n in _commonest(folders)
        ),
        "date": tuple(
            FacetValue(it, n, Filter("date", it)) for it, n in sorted(_commonest(years), reverse=True)
        ),
    }


def _commonest(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda it: (-it[1], it[0]))[:MOST_VALUES]


def _folders(paths: Counter[str], sources: tuple[str, ...]) -> Counter[str]:
    """By source or, where all the hits share a folder, by the folders inside it."""
    by_source = Counter({it: sum(n for path, n in paths.items() if is_under(path, it)) for it in sources})
    if len(+by_source) != 1:
        return +by_source
    shared = os.path.commonpath(list(paths))
    inside: Counter[str] = Counter()
    for path, count in paths.items():
        name, separator, _ = path[len(shared) :].lstrip(os.sep).partition(os.sep)
        if separator:
            inside[os.path.join(shared, name)] += count
    return inside or +by_source


def _concepts(request: Request, rows: Ints, asked: list[int]) -> tuple[FacetValue, ...]:
    """Those that would narrow the hits, favouring the ones that are rarer in the rest of the library."""
    documents, ontology = request.snapshot.documents, request.snapshot.ontology
    if not ontology:
        return ()
    graph = ontology.graph
    concepts, counts = tally(documents.held_concepts(rows)[1])
    narrows = (counts < len(rows)) & ~graph.has_members[concepts] & ~np.isin(concepts, asked)
    concepts, counts = concepts[narrows], counts[narrows]
    leading = np.lexsort((concepts, -counts))[: 10 * MOST_VALUES]
    pairs = list(zip(concepts[leading].tolist(), counts[leading].tolist(), strict=True))
    pairs.sort(
        key=lambda it: -it[1] * np.log(1 + documents.count / len(documents.concept_postings(it[0]).rows))
    )
    chosen = sorted(pairs[:MOST_VALUES], key=lambda it: -it[1])
    return tuple(
        FacetValue(graph.labels[it], count, Filter("concept", graph.iris[it])) for it, count in chosen
    )
