"""Writes an evaluation's TREC runs and its charts."""

import re
from pathlib import Path
from urllib.parse import quote

from ontolens.evaluation.chart import line_chart
from ontolens.evaluation.comparison import Evaluation
from ontolens.evaluation.experiments import DeltaSweep
from ontolens.evaluation.measures import RECALL_LEVELS
from ontolens.evaluation.runs import PAPER_RANKERS
from ontolens.exporting.files import ExportError, destination, format_of, write
from ontolens.library import Library
from ontolens.source_changes import PathLike, absolute

QRELS_FILE = "judgments.qrels"


def write_runs(library: Library, evaluation: Evaluation, folder: PathLike) -> None:
    """RANKER.run for each ranker, and the judgments in the same ids, from which trec_eval gets our figures.

    A score is a place counted from the end, since trec_eval sorts by score and importance reorders hits.
    """
    queries = evaluation.judgments.queries
    contents = {
        QRELS_FILE: [
            f"{_word(it.id)} 0 {_word(name)} {grade}\n" for it in queries for name, grade in it.grades
        ]
    }
    for scores in evaluation.rankers:
        contents[f"{scores.ranker}.run"] = [
            f"{_word(query.id)} Q0 {_word(document)} {rank} {len(ranking) + 1 - rank} {scores.ranker}\n"
            for query, ranking in zip(queries, scores.run.rankings, strict=True)
            for rank, document in enumerate(ranking, 1)
        ]
    home = runs_folder(library, folder)
    targets = [destination(library, home / name, evaluation.judgments.files) for name in contents]
    for target, lines in zip(targets, contents.values(), strict=True):
        write(target, "".join(lines).encode())


def runs_folder(library: Library, folder: PathLike) -> Path:
    """It is made if need be."""
    home = Path(*absolute(folder))
    if not home.is_dir():
        try:
            destination(library, home).mkdir()
        except OSError as error:
            raise ExportError(f"The folder {folder} can't be made: {error.strerror}.") from error
    return home


def write_curves(library: Library, evaluation: Evaluation, path: PathLike) -> None:
    """The 11-point precision and recall curve of each ranker, as SVG."""
    series = {
        f"{PAPER_RANKERS[it.ranker]} ({it.ranker})" if it.ranker in PAPER_RANKERS else it.ranker: it.curve
        for it in evaluation.rankers
    }
    chart = line_chart("Precision and recall", "Recall", "Interpolated precision", RECALL_LEVELS, series)
    write(chart_file(library, path), chart.encode())


def write_sweep(library: Library, sweep: DeltaSweep, path: PathLike) -> None:
    label = sweep.measure.label(sweep.cutoff)
    title = "δ makes no difference" if sweep.best is None else f"{label} is best at δ = {sweep.best:g}"
    x_label = "δ, the weight of relations against concepts"
    chart = line_chart(title, x_label, label, sweep.deltas, {"scrd-relevance": sweep.values})
    write(chart_file(library, path), chart.encode())


def chart_file(library: Library, path: PathLike) -> Path:
    format_of(path, [".svg"])
    return destination(library, path)


def _word(text: str) -> str:
    """TREC's columns are split at white space, which a file's path may hold."""
    return re.sub("[\\s%\x00\ud800-\udfff]", lambda it: quote(it[0], errors="surrogatepass"), text)
