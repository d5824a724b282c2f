"""The measures of a run, as trec_eval defines them, through ir-measures."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import fmean

from ontolens.errors import QueryError
from ontolens.evaluation.judgments import JudgedQuery
from ontolens.evaluation.runs import DEPTH

CUTOFF = 10
RECALL_LEVELS = tuple(step / 10 for step in range(11))

Values = tuple[float, ...]


class Measure(StrEnum):
    NDCG = "ndcg"
    MAP = "map"
    PRECISION = "precision"
    RECALL = "recall"
    F = "f"

    def label(self, cutoff: int = CUTOFF) -> str:
        fixed = {Measure.NDCG: "nDCG@10", Measure.MAP: "MAP"}
        return fixed.get(self, f"{self.name[0]}@{cutoff}")


def check_cutoff(cutoff: int) -> None:
    if not 1 <= cutoff <= DEPTH:
        raise QueryError(f"The cutoff must be between 1 and {DEPTH:,}.")


def measure_run(
    queries: Sequence[JudgedQuery], rankings: Sequence[Sequence[str]], cutoff: int
) -> tuple[dict[Measure, Values], Values]:
    """Each measure for each query, and the mean interpolated precision at each of `RECALL_LEVELS`."""
    import ir_measures
    from ir_measures import AP, IPrec, P, R, nDCG

    # trec_eval is given numbers for ids and places for scores, so it can't misread an id or reorder a tie.
    qrels, run = {}, {}
    for place, (query, ranking) in enumerate(zip(queries, rankings, strict=True)):
        keys = {it: str(key) for key, it in enumerate(dict.fromkeys([*ranking, *dict(query.grades)]))}
        qrels[str(place)] = {keys[document]: max(grade, 0) for document, grade in query.grades}
        if ranking:
            run[str(place)] = {keys[it]: float(len(ranking) - rank) for rank, it in enumerate(ranking)}
    named = {
        Measure.NDCG: nDCG @ 10,
        Measure.MAP: AP,
        Measure.PRECISION: P @ cutoff,
        Measure.RECALL: R @ cutoff,
    }
    levels = [IPrec @ level for level in RECALL_LEVELS]
    columns = {it: [0.0] * len(queries) for it in (*named.values(), *levels)}
    for metric in ir_measures.pytrec_eval.iter_calc(list(columns), qrels, run):
        columns[metric.measure][int(metric.query_id)] = metric.value
    values = {name: tuple(columns[it]) for name, it in named.items()}
    pairs = zip(values[Measure.PRECISION], values[Measure.RECALL], strict=True)
    values[Measure.F] = tuple(2 * p * r / (p + r) if p else 0.0 for p, r in pairs)
    return values, tuple(fmean(columns[it]) for it in levels)
