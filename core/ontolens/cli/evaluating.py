"""`evaluate`."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

import click

from ontolens.cli.parameters import PATH, bm25_options, json_flag, library_argument
from ontolens.cli.terminal import print_json, printable, progress_bars, say
from ontolens.errors import QueryError
from ontolens.library import Library
from ontolens.options import SearchOptions

if TYPE_CHECKING:
    from ontolens.evaluation import DeltaSweep, Evaluation, Measure, RankError


@click.command()
@library_argument
@click.option("--queries", type=PATH, metavar="FILE", help="BEIR JSON Lines, TREC topics, or ids and texts.")
@click.option("--qrels", type=PATH, metavar="FILE", help="BEIR or TREC judgments. Else the library's own.")
@click.option("--ranker", multiple=True, metavar="NAME", help="Repeat it for more. Else bm25 and auto.")
@click.option("--baseline", metavar="NAME", help="Else the first ranker.")
@click.option(
    "--measure",
    type=click.Choice(["ndcg", "map", "precision", "recall", "f"]),
    help="What to compare by (else ndcg) and to sweep by (else f).",
)
@click.option("--cutoff", default=10, metavar="K", help="For precision, recall and F.")
@click.option("--runs", type=PATH, metavar="FOLDER", help="Write TREC runs here.")
@click.option("--curves", type=PATH, metavar="FILE.svg", help="Draw the precision and recall curves.")
@click.option("--ideal", type=PATH, metavar="FILE", help="Give the average rank error against this order.")
@click.option("--sweep", is_flag=True, help="Try δ from 0 to 1 in steps of 0.05.")
@click.option("--sweep-chart", type=PATH, metavar="FILE.svg", help="Sweep δ, and draw it.")
@click.option("--save-delta", is_flag=True, help="Sweep δ, and keep the best.")
@bm25_options
@json_flag
def evaluate(
    library: Path,
    queries: Path | None,
    qrels: Path | None,
    ranker: Sequence[str],
    baseline: str | None,
    measure: str | None,
    cutoff: int,
    runs: Path | None,
    curves: Path | None,
    ideal: Path | None,
    sweep: bool,
    sweep_chart: Path | None,
    save_delta: bool,
    k1: float,
    b: float,
    as_json: bool,
) -> None:
    """Measure rankers against relevance judgments."""
    from ontolens import evaluation as ev
    from ontolens.evaluation.outputs import chart_file, runs_folder

    opened, options = Library(library), SearchOptions(k1=k1, b=b)
    sweep = sweep or save_delta or sweep_chart is not None
    needs_grades = bool(qrels or runs or curves or sweep or not ideal)
    if bool(queries) != bool(qrels or ideal) or (queries and needs_grades and not qrels):
        raise QueryError("Give both --queries and --qrels, or neither to use the library's own judgments.")
    rankers = ranker or (list(ev.PAPER_RANKERS) if curves or ideal else [])
    judgments = order = measured = swept = None
    if needs_grades:
        judgments = (
            ev.read_judgments(opened, queries, qrels) if queries and qrels else ev.saved_judgments(opened)
        )
    if queries and ideal:
        order = ev.read_ideal_order(opened, queries, ideal)
    # A place that can't be written to is refused before the long work.
    for chart in filter(None, (curves, sweep_chart)):
        chart_file(opened, chart)
    if runs:
        runs_folder(opened, runs)

    with progress_bars() as monitor:
        if judgments and sweep:
            swept = ev.sweep_delta(
                opened, judgments, ev.Measure(measure or "f"), cutoff=cutoff, monitor=monitor
            )
        if judgments:
            measured = ev.evaluate(
                opened, judgments, rankers, baseline=baseline, cutoff=cutoff, options=options, monitor=monitor
            )
        errors = ev.rank_errors(opened, order, rankers, options=options, monitor=monitor) if order else ()
    if measured and runs:
        ev.write_runs(opened, measured, runs)
    if measured and curves:
        ev.write_curves(opened, measured, curves)
    if swept and sweep_chart:
        ev.write_sweep(opened, swept, sweep_chart)
    is_saved = False
    if swept and save_delta and swept.best is not None:
        opened.set_delta(swept.best)
        is_saved = True

    warnings = measured.warnings() if measured else []
    warnings += [f"Ideal order: {it}" for it in order.warnings()] if order else []
    for warning in warnings:
        print(printable(warning), file=sys.stderr)
    if as_json:
        print_json(
            (_evaluation_json(measured) if measured else {})
            | ({"rank_errors": list(map(asdict, errors))} if errors else {})
            | ({"sweep": asdict(swept) | {"saved": is_saved}} if swept else {})
            | {"warnings": warnings}
        )
        return
    if measured:
        _print_evaluation(measured, ev.Measure(measure or "ndcg"))
    if errors:
        _print_errors(errors)
    if swept:
        _print_sweep(swept, is_saved)


def _evaluation_json(evaluation: "Evaluation") -> dict[str, Any]:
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


def _print_evaluation(evaluation: "Evaluation", by: "Measure") -> None:
    header = ["Ranker", *(it.label(evaluation.cutoff) for it in evaluation.rankers[0].means), "No hits"]
    is_compared = len(evaluation.rankers) > 1
    rows = [header + ["Wins", "Losses", "Ties", "p"] * is_compared]
    for it in evaluation.rankers:
        rows.append(
            [it.ranker, *(f"{value:.3f}" for value in it.means.values()), str(it.run.rankings.count(()))]
        )
        if found := it.against_baseline.get(by):
            p = (
                "-"
                if found.p_value is None
                else "<0.001"
                if found.p_value < 0.001
                else f"{found.p_value:.3f}"
            )
            rows[-1] += [str(found.wins), str(found.losses), str(found.ties), p]
    _print_table(rows)
    say(f"Queries: {len(evaluation.judgments.queries):,}.")
    if is_compared:
        label = by.label(evaluation.cutoff)
        say(f"Wins, losses and p (paired t-test) are against {evaluation.baseline}, by {label}.")


def _print_errors(errors: Sequence["RankError"]) -> None:
    say()
    _print_table([["Ranker", "Average rank error"], *([it.ranker, f"{it.mean:.2f}"] for it in errors)])


def _print_sweep(sweep: "DeltaSweep", is_saved: bool) -> None:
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
