"""Rows on building and refreshing a library."""

import importlib
import tempfile
from pathlib import Path

from ontolens import Library
from tests.benchmarks.speed import peers
from tests.benchmarks.speed.measuring import cost_of, in_fresh_process, megabytes_in, resident_bytes
from tests.benchmarks.speed.recoll import Recoll
from tests.benchmarks.speed.report import Against, Within
from tests.benchmarks.speed.texts import invented_word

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
    yield Against(
        "… in processor time", ours.processor_seconds, "s", "Recoll", theirs.processor_seconds, times
    )
    if size == "12k":
        theirs = bench.remade("whoosh-12k", lambda it: cost_of(lambda: peers.index_with_whoosh(files, it)))
        yield Against(work, ours.seconds, "s", "Whoosh", theirs.seconds, 10)
    sizes = megabytes_in(bench.library(size).path), megabytes_in(bench.recoll(size).database)
    yield Against(f"Library size, {name}", sizes[0], "MB", "Recoll", sizes[1], 2)


def refresh(bench):
    library, recoll = bench.library("100k"), bench.recoll("100k")
    library.update()
    recoll.refresh()
    ours, theirs = cost_of(library.update), cost_of(recoll.refresh)
    yield Against("Refresh 100,000 unchanged files", ours.seconds, "s", "Recoll", theirs.seconds, 2)
    for size in ("12k", "100k"):
        yield Within(f"One changed file searchable, of {_FOLDERS[size][0]}", _one_change(bench, size), "s", 1)


def _one_change(bench, size):
    """From the save until a search finds the new word, refreshing the whole library."""
    library, file = bench.library(size), next(bench.files(size).rglob("*.txt"))
    before, word = file.read_bytes(), invented_word(10**15)

    def find():
        library.update()
        assert [hit.path for hit in library.search(word).hits] == [str(file)]

    try:
        file.write_bytes(before + f" {word}".encode())
        return cost_of(find).seconds
    finally:
        file.write_bytes(before)
        library.update()


def load_ontology(bench):
    for name, path in {"the film ontology": bench.ontology}.items():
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
