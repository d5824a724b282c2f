"""Rows on building and refreshing a library."""

import importlib
import os
import tempfile
import time
from pathlib import Path

from ontolens import Library, Monitor
from tests.benchmarks.speed import peers
from tests.benchmarks.speed.measuring import cost_of, in_fresh_process, megabytes_in, resident_bytes
from tests.benchmarks.speed.recoll import Recoll
from tests.benchmarks.speed.report import Against, Within
from tests.benchmarks.speed.texts import invented_word
from tests.benchmarks.speed.world import World

_FOLDERS = {
    "12k": ("12,000 text files", 2),
    "100k": ("100,000 text files", 3),
    "office": ("1,000 PDF and Office files", 3),
}


def index(bench, size):
    (name, times), files = _FOLDERS[size], bench.files(size)
    for path in files.rglob("*.*"):  # so that neither side waits for the disk
        path.read_bytes()
    ours = bench.remade(f"library-{size}", lambda it: bench.index_with_ontolens(size, it))
    theirs = bench.remade(f"recoll-{size}", lambda it: cost_of(lambda: Recoll(it).index(files)))
    work = f"Index {name} ({megabytes_in(files):.0f} MB)"
    yield Against(work, ours.seconds, "s", "Recoll", theirs.seconds, times)
    if bench.is_tuning:  # it varies less on a busy machine, but may leave out Recoll's helpers
        used = ours.processor_seconds, theirs.processor_seconds
        yield Against("… in processor time", used[0], "s", "Recoll", used[1], times)
    if size == "12k":
        theirs = bench.remade("whoosh-12k", lambda it: cost_of(lambda: peers.index_with_whoosh(files, it)))
        yield Against(work, ours.seconds, "s", "Whoosh", theirs.seconds, 10)
    sizes = megabytes_in(bench.library(size).path), megabytes_in(bench.recoll(size).database)
    yield Against(f"Library size, {name}", sizes[0], "MB", "Recoll", sizes[1], 2)


def refresh(bench):
    library, recoll = bench.copy_of_library("100k"), bench.recoll("100k")
    library.update()
    recoll.refresh()
    ours, theirs = cost_of(library.update), cost_of(recoll.refresh)
    yield Against("Refresh 100,000 unchanged files", ours.seconds, "s", "Recoll", theirs.seconds, 2)
    for size in ("12k", "100k"):
        searchable, finished = _one_change(bench, size)
        yield Within(f"One changed file searchable, of {_FOLDERS[size][0]}", searchable, "s", 1)
        yield Within("… and reference links up to date", finished, "s")


def _one_change(bench, size):
    """Seconds from the save until a search finds the new word, and until the refresh ends."""
    library, file = bench.copy_of_library(size), next(bench.files(size).rglob("*.txt"))
    before, stamp, word = file.read_bytes(), file.stat(), invented_word(10**15)
    found_at = []

    def look(_=None):
        if not found_at and library.rank(word):
            found_at.append(time.perf_counter())

    try:
        file.write_bytes(before + f" {word}".encode())
        started = time.perf_counter()
        library.update(monitor=Monitor(look))
        look()
        return found_at[0] - started, time.perf_counter() - started
    finally:
        file.write_bytes(before)
        os.utime(file, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))


def load_ontology(bench):
    generated = bench.made("million", lambda it: World(0.03).write_ontology(it / "world.ttl")) / "world.ttl"
    for name, path in {
        "0.2 million real triples": bench.ontology,
        "1 million generated ones": generated,
    }.items():
        ours, theirs = (in_fresh_process(load, path) for load in (_load_with_ontolens, _load_with_rdflib))
        (seconds, _), (their_seconds, _) = ours.value, theirs.value
        grown = [(it.peak_bytes - it.value[1]) / 1e6 for it in (ours, theirs)]
        yield Against(f"Load {name} and search it", seconds, "s", "rdflib's parse", their_seconds, 5)
        yield Against("… growth in memory", grown[0], "MB", "rdflib's parse", grown[1], 5)


def _load_with_ontolens(path):
    """Seconds, and the memory in use beforehand. Neither side is charged for its imports."""
    for module in ("ontolens.indexing.run", "ontolens.ontology.loading"):
        importlib.import_module(module)
    before = resident_bytes()
    with tempfile.TemporaryDirectory() as folder:
        cost = cost_of(lambda: Library.create(Path(folder), path, embeddings=False).search("film"))
    return cost.seconds, before


def _load_with_rdflib(path):
    import rdflib

    before, graph = resident_bytes(), rdflib.Graph()
    return cost_of(lambda: graph.parse(path)).seconds, before
