"""Two experiments of Liu and Li (2012): the sweep of δ, and the average rank error."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from ontolens.errors import LibraryError, QueryError
from ontolens.evaluation.judgments import JudgedQuery, Judgments
from ontolens.evaluation.measures import CUTOFF, Measure, Values, check_cutoff, measure_run
from ontolens.evaluation.runs import DEPTH, PAPER_RANKERS, run_queries
from ontolens.library import Library
from ontolens.options import SearchOptions
from ontolens.progress import UNWATCHED, Monitor

DELTAS = tuple(step / 20 for step in range(21))
_DEFAULTS = SearchOptions()
_DECIMALS = 12  # as in a search, scores that differ only by rounding error are ties


@dataclass(frozen=True, slots=True)
class DeltaSweep:
    measure: Measure
    cutoff: int
    deltas: Values
    values: Values
    best: float | None
    """Of equally good values, the nearest to the library's own. None if δ makes no difference."""


@dataclass(frozen=True, slots=True)
class RankError:
    ranker: str
    mean: float
    per_query: Values


def sweep_delta(
    library: Library,
    judgments: Judgments,
    measure: Measure = Measure.F,
    *,
    cutoff: int = CUTOFF,
    monitor: Monitor = UNWATCHED,
) -> DeltaSweep:
    """Measures SCRD's relevance at each δ. `library.set_delta` keeps the best."""
    check_cutoff(cutoff)
    if not library.snapshot.ontology:
        raise LibraryError("δ weighs an ontology's relations, and this library has no ontology.")
    measure, queries = Measure(measure), judgments.queries
    depth = DEPTH if measure is Measure.MAP else max(cutoff, 10)
    rankings = []
    for done, query in enumerate(queries):
        monitor.report("Trying each weight of relations", done, len(queries))
        rankings.append(_rankings_by_delta(library, query.text, depth, monitor))
    values = []
    for run in zip(*rankings, strict=True):
        monitor.check()
        values.append(fmean(measure_run(queries, run, cutoff)[0][measure]))
    peaks = [delta for delta, value in zip(DELTAS, values, strict=True) if math.isclose(value, max(values))]
    current = library.settings.delta
    best = min(peaks, key=lambda it: abs(it - current)) if len(peaks) < len(DELTAS) else None
    return DeltaSweep(measure, cutoff, DELTAS, tuple(values), best)


def _rankings_by_delta(library: Library, text: str, depth: int, monitor: Monitor) -> list[list[str]]:
    """Relevance is linear in δ, so the searches at 0 and 1 give those between."""
    options = SearchOptions(ranker="scrd-relevance", plain=True, top=library.snapshot.documents.size)
    try:
        ends = [dict(library.rank(text, replace(options, delta=it), monitor)) for it in (0.0, 1.0)]
    except QueryError:
        ends = [{}, {}]
    ids = sorted(ends[0] | ends[1])
    low, high = (np.array([end.get(it, 0.0) for it in ids]) for end in ends)
    rankings = []
    for delta in DELTAS:
        scores = delta * high + (1 - delta) * low
        leading = (-scores.round(_DECIMALS)).argsort(kind="stable")[:depth]
        rankings.append([ids[it] for it in leading[scores[leading] > 0].tolist()])
    return rankings


def rank_errors(
    library: Library,
    ideal: Judgments,
    rankers: Iterable[str] = tuple(PAPER_RANKERS),
    *,
    options: SearchOptions = _DEFAULTS,
    monitor: Monitor = UNWATCHED,
) -> tuple[RankError, ...]:
    """How far each ranker puts the documents of an ideal order from their places in it."""
    errors = []
    for ranker in dict.fromkeys(rankers):
        every_hit = replace(options, ranker=ranker, top=library.snapshot.documents.size)
        run = run_queries(library, ideal.queries, every_hit, monitor)
        per_query = tuple(map(rank_error, ideal.queries, run.rankings))
        errors.append(RankError(ranker, fmean(per_query), per_query))
    return tuple(errors)


def rank_error(query: JudgedQuery, ranking: Sequence[str]) -> float:
    """The mean of |place − ideal place|, where places are counted among the ideal order's documents alone.

    Documents that the ranker misses come last, and are charged the mean over the places that are left.
    """
    grades = dict(query.grades)
    ideal: dict[int, list[int]] = {}
    for place, grade in enumerate(sorted(grades.values(), reverse=True)):
        ideal.setdefault(grade, []).append(place)
    found = {document: place for place, document in enumerate(it for it in ranking if it in grades)}
    left = range(len(found), len(grades))

    def error(document: str) -> float:
        tied = ideal[grades[document]]
        places = [found[document]] if document in found else left
        return fmean([max(tied[0] - place, place - tied[-1], 0) for place in places])

    return fmean(map(error, grades))
