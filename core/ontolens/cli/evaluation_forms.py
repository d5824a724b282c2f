"""An evaluation as JSON, and as tables for the terminal."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from ontolens.cli.terminal import say
from ontolens.evaluation import DeltaSweep, Evaluation, Measure, RankError


def evaluation_json(evaluation: Evaluation) -> dict[str, Any]:
    judgments, cutoff = evaluation.judgments, evaluation.cutoff
    return {
        "queries": len(judgments.queries),
        "baseline": evaluation.baseline,
        "rankers": [
            {
                "ranker": it.ranker,
                "measures": {name.label(cutoff): value for name, value in it.means.items()},
                "against_baseline": {
                    name.label(cutoff): value._asdict() for name, value in it.against_baseline.items()
                },
                "curve": it.curve,
                "without_hits": it.run.rankings.count(()),
                "median_ms": round(median(it.run.query_ms), 3),
                "per_query": {
                    query.id: {name.label(cutoff): values[place] for name, values in it.per_query.items()}
                    for place, query in enumerate(judgments.queries)
                },
            }
            for it in evaluation.rankers
        ],
        "missing_documents": judgments.missing_documents,
        "missing_queries": judgments.missing_queries,
        "unjudged_queries": judgments.unjudged_queries,
    }


def print_evaluation(evaluation: Evaluation, by: Measure) -> None:
    header = ["Ranker", *(it.label(evaluation.cutoff) for it in evaluation.rankers[0].means), "No hits"]
    is_compared = len(evaluation.rankers) > 1
    rows = [header + ["Wins", "Losses", "Ties", "p"] * is_compared]
    for it in evaluation.rankers:
        rows.append(
            [it.ranker, *(f"{value:.3f}" for value in it.means.values()), str(it.run.rankings.count(()))]
        )
        if found := it.against_baseline.get(by):
            rows[-1] += [str(found.wins), str(found.losses), str(found.ties), _p_value(found.p_value)]
    _print_table(rows)
    say(f"Queries: {len(evaluation.judgments.queries):,}.")
    if is_compared:
        label = by.label(evaluation.cutoff)
        say(f"Wins, losses and p (paired t-test) are against {evaluation.baseline}, by {label}.")


def print_errors(errors: Sequence[RankError]) -> None:
    say()
    _print_table([["Ranker", "Average rank error"], *([it.ranker, f"{it.mean:.2f}"] for it in errors)])


def print_sweep(sweep: DeltaSweep, is_saved: bool) -> None:
    say()
    rows = [[f"{delta:.2f}", f"{value:.4f}"] for delta, value in zip(sweep.deltas, sweep.values, strict=True)]
    _print_table([["δ", sweep.measure.label(sweep.cutoff)], *rows])
    if sweep.best is None:
        say("δ makes no difference on these queries, so the library keeps its own.")
    else:
        say(
            f"The best δ is {sweep.best:g}. "
            + ("It is saved." if is_saved else "--save-delta would keep it.")
        )


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(len(rows[0]))]
    for first, *rest in rows:
        say("  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]))


def _p_value(p: float | None) -> str:
    return "-" if p is None else "<0.001" if p < 0.001 else f"{p:.3f}"
