"""Rows at the scale of the SCRD paper, or at a share of it."""

import json
import time
from functools import partial

import numpy as np

from ontolens import Library, Monitor
from tests.benchmarks.speed.measuring import Queries, cost_of, in_fresh_process, milliseconds
from tests.benchmarks.speed.query_rows import run_command
from tests.benchmarks.speed.report import Against, Within
from tests.benchmarks.speed.world import World

_PAPER_MS = {f"keywords: {count}": it for count, it in enumerate((9.7, 11.5, 15.1, 20.3, 36.2), 1)}


def scale(bench):
    """Building is slow, so its figures are kept with the library, and made again only if that is deleted."""
    factor = bench.scale_factor
    inputs = bench.made(
        f"world-{factor:g}", lambda it: in_fresh_process(_write_world, bench.data, factor, it)
    )

    def build(folder):
        (cost, stages), peak = in_fresh_process(_build, inputs, folder)
        (folder / "build.json").write_text(json.dumps([*cost, stages, peak]))

    folder = bench.made(f"scale-{factor:g}", build)
    if (folder / "build.json").exists():
        yield from _build_figures(folder, factor)
    yield from _search_figures(folder, json.loads((inputs / "queries.json").read_text()))


def _build_figures(folder, factor):
    seconds, processor_seconds, stages, peak = json.loads((folder / "build.json").read_text())
    status = Library(folder).status()
    sizes = f"{status.concepts:,} concepts, {status.documents:,} targets, {status.references:,} references"
    yield Within(f"Scale {factor:g}: build {sizes}; {status.links:,} linked", seconds, "s")
    yield Within("… in processor time", processor_seconds, "s")
    yield from (Within(f"… {stage.lower()}", it, "s") for stage, it in stages.items() if it > seconds / 100)
    yield Within("… peak memory of all processes", peak / 1e9, "GB", 8)


def _search_figures(folder, queries):
    times, peak = in_fresh_process(_search, folder, queries)
    for kind, each in times.items():
        if kind in _PAPER_MS:
            work = f"`scrd`, {kind}, 95th percentile"
            yield Against(work, np.percentile(each, 95), "ms", "the paper", _PAPER_MS[kind], 2)
        else:
            yield Within(f"`scrd`, {kind}, slowest of {len(each)}", each.max(), "ms")
    yield Within("… peak memory while searching", peak / 1e9, "GB", 2)
    cost = cost_of(lambda: run_command("search", folder, queries["keywords: 2"][0]))
    yield Within("One `ontolens search` process", cost.seconds, "s", 0.5)


def _write_world(data, factor, folder):
    world = World(factor)
    world.write_ontology(folder / "world.ttl")
    world.write_documents(data, folder)
    (folder / "queries.json").write_text(json.dumps(world.queries()))


def _build(inputs, folder):
    starts = {}
    monitor = Monitor(lambda progress: starts.setdefault(progress.stage, time.perf_counter()))
    sources = inputs / "world.ttl", inputs / "targets", inputs / "references"
    cost = cost_of(partial(Library.create, folder, *sources, embeddings=False, monitor=monitor))
    return cost, dict(zip(starts, np.diff([*starts.values(), time.perf_counter()]).tolist(), strict=True))


def _search(folder, queries):
    search = partial(Library(folder).search, ranker="scrd")
    warm_up = {kind: 50 * (kind in _PAPER_MS) for kind in queries}
    return {
        kind: milliseconds(search, Queries(it[: warm_up[kind]], it[warm_up[kind] :]))
        for kind, it in queries.items()
    }
