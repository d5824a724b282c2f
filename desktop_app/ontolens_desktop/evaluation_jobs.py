"""Evaluation as the window runs it, in a child process. There is no Qt here."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ontolens import evaluation
from ontolens.evaluation import Comparison, DeltaSweep, Measure
from ontolens.models.errors import MissingModelError
from ontolens_desktop.jobs import opened, reporter


class Scores(NamedTuple):
    ranker: str
    means: dict[Measure, float]
    curve: Sequence[float]
    against_first: Comparison | None
    """By nDCG."""


class Measured(NamedTuple):
    rankers: list[Scores]
    warnings: list[str]


class Swept(NamedTuple):
    sweep: DeltaSweep
    current: float
    """The library's own δ."""


def import_judgments(path: Path, queries: Path, qrels: Path) -> tuple[int, list[str]]:
    """Returns the number of queries, and warnings."""
    with opened(path) as library:
        judgments = evaluation.read_judgments(library, queries, qrels)
        library.work.import_judgments(judgments.by_text())
        return len(judgments.queries), judgments.warnings()


def measure(path: Path, rankers: Sequence[str]) -> Measured:
    monitor = reporter()
    with opened(path) as library:
        judgments = evaluation.saved_judgments(library)
        for info in library.rankers():
            try:
                if info.name in rankers and not library.is_prepared(info.name):
                    library.prepare(info.name, monitor, download=False)
            except MissingModelError:
                raise MissingModelError(
                    f"{info.title} needs a model that is not on this computer. "
                    "Choose it as the ranker in Search, which offers the download."
                ) from None
        found = evaluation.evaluate(library, judgments, rankers, monitor=monitor)
    scores = [
        Scores(each.ranker, dict(each.means), each.curve, each.against_baseline.get(Measure.NDCG))
        for each in found.rankers
    ]
    return Measured(scores, found.warnings())


def sweep(path: Path) -> Swept:
    with opened(path) as library:
        found = evaluation.sweep_delta(library, evaluation.saved_judgments(library), monitor=reporter())
        return Swept(found, library.settings.delta)
