"""`evaluate`."""

import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import click

from ontolens.cli.parameters import PATH, bm25_options, json_flag, library_argument
from ontolens.cli.terminal import print_json, printable, progress_bars
from ontolens.errors import QueryError
from ontolens.library import Library
from ontolens.options import SearchOptions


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
    from ontolens.cli.evaluation_forms import evaluation_json, print_errors, print_evaluation, print_sweep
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
            (evaluation_json(measured) if measured else {})
            | ({"rank_errors": list(map(asdict, errors))} if errors else {})
            | ({"sweep": asdict(swept) | {"saved": is_saved}} if swept else {})
            | {"warnings": warnings}
        )
        return
    if measured:
        print_evaluation(measured, ev.Measure(measure or "ndcg"))
    if errors:
        print_errors(errors)
    if swept:
        print_sweep(swept, is_saved)
