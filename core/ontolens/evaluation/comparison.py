"""Measures rankers on the same judgments, and compares each with a baseline."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from statistics import fmean, stdev
from types import MappingProxyType
from typing import NamedTuple

from ontolens.evaluation.judgments import Judgments
from ontolens.evaluation.measures import CUTOFF, Measure, Values, check_cutoff, measure_run
from ontolens.evaluation.runs import DEPTH, Run, run_queries
from ontolens.library import Library
from ontolens.options import SearchOptions
from ontolens.progress import UNWATCHED, Monitor
from ontolens.ranking.registry import ranker_named

DEFAULT_RANKERS = ("bm25", "auto")
_DEFAULTS = SearchOptions()
_DECIMALS = 9  # smaller differences are rounding error


class Comparison(NamedTuple):
    """With the baseline, query by query."""

    difference: float
    wins: int
    losses: int
    ties: int
    p_value: float | None
    """Of a two-sided paired t-test. None where the differences have no spread to test against."""


@dataclass(frozen=True, slots=True)
class RankerScores:
    ranker: str
    means: Mapping[Measure, float]
    per_query: Mapping[Measure, Values]
    """In the order of `Judgments.queries`."""
    curve: Values
    """Interpolated precision at each of `RECALL_LEVELS`."""
    against_baseline: Mapping[Measure, Comparison]
    """Empty for the baseline itself."""
    run: Run


@dataclass(frozen=True, slots=True)
class Evaluation:
    judgments: Judgments
    baseline: str
    cutoff: int
    """Of precision, recall and F."""
    rankers: tuple[RankerScores, ...]

    def __getitem__(self, ranker: str) -> RankerScores:
        return {it.ranker: it for it in self.rankers}[ranker]

    def warnings(self) -> list[str]:
        return [*self.judgments.warnings(), *(text for it in self.rankers for text in it.run.warnings)]


def evaluate(
    library: Library,
    judgments: Judgments,
    rankers: Iterable[str] = DEFAULT_RANKERS,
    *,
    baseline: str | None = None,
    cutoff: int = CUTOFF,
    options: SearchOptions = _DEFAULTS,
    monitor: Monitor = UNWATCHED,
) -> Evaluation:
    """The baseline is the first ranker unless one is named. `options` can set δ, k, k1 and b."""
    check_cutoff(cutoff)
    names = list(dict.fromkeys([*rankers, *filter(None, [baseline])] or DEFAULT_RANKERS))
    baseline = baseline or names[0]
    for name in names:
        ranker_named(name)  # a wrong name is refused before any long run
    queries = judgments.queries
    runs = [run_queries(library, queries, replace(options, ranker=it, top=DEPTH), monitor) for it in names]
    measured = {run.ranker: measure_run(queries, run.rankings, cutoff) for run in runs}
    scores = []
    for run in runs:
        (values, curve), base = measured[run.ranker], measured[baseline][0]
        means = {it: fmean(values[it]) for it in Measure}
        compared = {it: compare(values[it], base[it]) for it in Measure if run.ranker != baseline}
        scores.append(
            RankerScores(
                run.ranker,
                MappingProxyType(means),
                MappingProxyType(values),
                curve,
                MappingProxyType(compared),
                run,
            )
        )
    return Evaluation(judgments, baseline, cutoff, tuple(scores))


def compare(values: Values, baseline: Values) -> Comparison:
    from scipy.special import stdtr

    gains = [round(own - other, _DECIMALS) for own, other in zip(values, baseline, strict=True)]
    wins, losses = sum(it > 0 for it in gains), sum(it < 0 for it in gains)
    p_value = None
    if len(set(gains)) > 1:
        t = fmean(gains) / (stdev(gains) / math.sqrt(len(gains)))
        p_value = 2 * float(stdtr(len(gains) - 1, -abs(t)))
    return Comparison(fmean(gains), wins, losses, len(gains) - wins - losses, p_value)
