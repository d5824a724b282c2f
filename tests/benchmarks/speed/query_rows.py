"""Rows on searching."""

import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

from ontolens import Library, SearchOptions
from tests.benchmarks.collections import COLLECTIONS
from tests.benchmarks.speed import peers
from tests.benchmarks.speed.measuring import Queries, cost_of, milliseconds
from tests.benchmarks.speed.report import Against, Within
from tests.benchmarks.speed.workbench import keywords

_ONTOLENS = shutil.which("ontolens", path=Path(sys.executable).parent)
_DOCUMENTS = {"12k": "12,000 documents", "100k": "100,000 documents"}


def auto(bench, size):
    queries = bench.typed_queries()
    ours = milliseconds(bench.library(size).search, queries)
    theirs = bench.recoll(size).milliseconds(queries.rewritten(lambda it: " OR ".join(keywords(it))))
    work = f"`auto` with snippets and explanations, {_DOCUMENTS[size]}, median"
    yield Against(work, np.median(ours), "ms", "Recoll", np.median(theirs), 2)
    yield Within("… 95th percentile", np.percentile(ours, 95), "ms")


def with_embeddings(bench):
    files = bench.files("100k")
    folder = bench.made("library-embedded", lambda it: Library.create(it, bench.ontology, files))
    library = Library(folder)
    if not library.is_prepared("bert"):
        sys.exit(f"{folder} has no embeddings, since the model could not be had.")
    times = milliseconds(library.search, bench.typed_queries())
    yield Within(
        "`auto` with embeddings, 100,000 documents, 95th percentile", np.percentile(times, 95), "ms", 16
    )


def bm25(bench):
    queries = bench.typed_queries().rewritten(lambda it: " ".join(keywords(it)))
    rank = partial(bench.library("100k").rank, options=SearchOptions(ranker="bm25"))
    tantivy = bench.made("tantivy-100k", lambda it: peers.index_with_tantivy(bench.texts("100k"), it))
    bm25s = bench.made("bm25s-100k", lambda it: peers.index_with_bm25s(bench.texts("100k"), it))

    def median(ask):
        return np.median(milliseconds(ask, queries))

    work, ours = "BM25 top 10, 100,000 documents, median", median(rank)
    yield Against(work, ours, "ms", "tantivy", median(peers.open_tantivy(tantivy)), 2)
    theirs, backend = min((median(peers.open_bm25s(bm25s, it)), it) for it in ("numba", "numpy"))
    yield Against(work, ours, "ms", f"bm25s with {backend}", theirs, 1)


def syntax(bench):
    rank = partial(bench.library("12k").rank, options=SearchOptions(ranker="bm25"))
    whoosh = peers.open_whoosh(bench.made("whoosh-12k", partial(peers.index_with_whoosh, bench.files("12k"))))
    for kind, queries in bench.syntax_queries().items():
        ours, theirs = (np.median(milliseconds(ask, queries)) for ask in (rank, whoosh))
        yield Against(f"{kind} queries, top 10 of 12,000 documents, median", ours, "ms", "Whoosh", theirs, 10)


def start(bench):
    queries = bench.typed_queries()
    queries = Queries(queries.warm_up[:1], queries.timed[:5])
    for size, documents in _DOCUMENTS.items():
        times = milliseconds(partial(run_command, "search", bench.library(size).path), queries)
        yield Within(f"One `ontolens search` process, {documents}, median", np.median(times) / 1000, "s", 0.5)
        seconds = np.median([_launch_seconds(bench, bench.library(size)) for _ in range(3)])
        yield Within(f"Launch to first results, {documents}, median", seconds, "s", 1.5)


def _launch_seconds(bench, library):
    user_data = bench.made("user-data", lambda _: None)
    command = [sys.executable, "-m", f"{__package__}.launched", library.path, "Tom Hanks movie", user_data]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as window:
        if not window.stdout.readline():
            sys.exit("The window ended without showing a hit.")
        return time.perf_counter() - started


def run_command(*arguments, timeout=None):
    subprocess.run([_ONTOLENS, *map(str, arguments)], check=True, capture_output=True, timeout=timeout)


def films(bench):
    abstracts, reviews = (bench.data / it / "corpus.jsonl.gz" for it in ("films", "film-reviews"))
    create = partial(Library.create, ontologies=bench.ontology, documents=abstracts, references=reviews)
    built = bench.remade("library-films", lambda it: cost_of(lambda: create(it, embeddings=False)))
    yield Within("Build 8,337 films with 12,000 references, ontology included", built.seconds, "s", 20)
    library = Library(bench.work / "library-films")
    questions = [it.text for it in COLLECTIONS["films"].judgments(library, bench.data).queries]
    times = milliseconds(library.search, Queries(bench.typed_queries().warm_up, questions))
    yield Within(f"`auto` on its {len(questions)} dev questions, median", np.median(times), "ms", 10)
