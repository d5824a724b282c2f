"""Puts every query to one ranker."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ontolens.errors import QueryError
from ontolens.evaluation.judgments import JudgedQuery, some_of
from ontolens.library import Library
from ontolens.options import SearchOptions
from ontolens.progress import Monitor
from ontolens.results import NoticeKind

DEPTH = 1000
PAPER_RANKERS = {"concept": "Baseline", "scrd-relevance": "Version 1", "scrd": "Version 2"}
"""The rankers that Liu and Li (2012) compare, with their names for them."""
_ABOUT_THE_RANKER = (NoticeKind.NO_ONTOLOGY, NoticeKind.MODEL_MISSING)


@dataclass(frozen=True, slots=True)
class Run:
    ranker: str
    rankings: tuple[tuple[str, ...], ...]
    """For each query, document ids in the order that a user would see."""
    query_ms: tuple[float, ...]
    preparation_ms: float
    """What one search took beforehand, loading or training the ranker's model included."""
    warnings: tuple[str, ...]


def run_queries(
    library: Library, queries: Sequence[JudgedQuery], options: SearchOptions, monitor: Monitor
) -> Run:
    """A query that is refused has no hits."""
    options = replace(options, plain=True, offset=0)
    rankings, times = [], []
    refusals: dict[str, list[str]] = {}
    first = None
    title = next((it.title for it in library.rankers() if it.name == options.ranker), options.ranker)
    for done, query in enumerate(queries):
        monitor.report(f"Ranking with {title}", done, len(queries))
        started = time.perf_counter()
        try:
            if first is None and any(map(str.isalnum, query.text)):
                first = library.search(query.text, replace(options, top=1), monitor)
                started = time.perf_counter()
            rankings.append(tuple(document for document, _ in library.rank(query.text, options, monitor)))
        except QueryError as refusal:
            refusals.setdefault(str(refusal), []).append(query.id)
            rankings.append(())
        times.append((time.perf_counter() - started) * 1000)
    if sum(map(len, refusals.values())) == len(queries):
        raise QueryError(next(iter(refusals)))
    warnings = [it.text for it in first.notices if it.kind in _ABOUT_THE_RANKER] if first else []
    warnings += [f"{why} Refused, and counted as 0: {some_of(ids)}." for why, ids in refusals.items()]
    return Run(
        options.ranker,
        tuple(rankings),
        tuple(times),
        first.elapsed_ms if first else 0.0,
        tuple(f"{options.ranker}: {it}" for it in warnings),
    )
