"""Judgments, measures and comparisons of rankers."""

from ontolens.evaluation.comparison import Comparison, Evaluation, RankerScores, evaluate
from ontolens.evaluation.experiments import DeltaSweep, RankError, rank_errors, sweep_delta
from ontolens.evaluation.judgments import (
    JudgedQuery,
    Judgments,
    match_judgments,
    read_ideal_order,
    read_judgments,
    saved_judgments,
)
from ontolens.evaluation.measures import RECALL_LEVELS, Measure
from ontolens.evaluation.outputs import write_curves, write_runs, write_sweep
from ontolens.evaluation.runs import PAPER_RANKERS

__all__ = [
    "PAPER_RANKERS",
    "RECALL_LEVELS",
    "Comparison",
    "DeltaSweep",
    "Evaluation",
    "JudgedQuery",
    "Judgments",
    "Measure",
    "RankError",
    "RankerScores",
    "evaluate",
    "match_judgments",
    "rank_errors",
    "read_ideal_order",
    "read_judgments",
    "saved_judgments",
    "sweep_delta",
    "write_curves",
    "write_runs",
    "write_sweep",
]
