"""Times every feature, through the API and the command line, on a small and a large library."""

import shutil
import statistics
import subprocess
import time
from functools import partial

from ontolens import Library, Monitor, OntolensError
from ontolens.errors import CancelledError
from ontolens.exporting import export_annotations, export_results
from ontolens.models.trained import PACKAGES
from ontolens.ranking.registry import RANKERS
from tests.benchmarks.speed.measuring import Queries, cost_of, milliseconds
from tests.benchmarks.speed.query_rows import run_command
from tests.benchmarks.speed.report import amount
from tests.demo import build_demo

COLUMNS = ["feature", "demo, API", "demo, command", "100,000 files, API", "100,000 files, command"]
_QUERY = "Tom Hanks movie"
_ROUNDS = 20
_OPTIONAL_RANKERS = {"bert-rerank"}
_WITH_MODELS = {*PACKAGES, "bert"}


def width(bench):
    libraries = Library(bench.made("demo", build_demo, anew=True)), bench.copy_of_library("100k")
    for small, large in zip(*(_Features(it, bench).timed() for it in libraries), strict=True):
        yield [*small, *large[1:]]


class _Features:
    """Each feature is its name, its time through the API, and its time as a command if it has one."""

    def __init__(self, library, bench):
        self._library, self._bench = library, bench
        self._output = bench.made("width-output", lambda _: None)
        typed = bench.typed_queries()
        self._queries = Queries(typed.warm_up[:5], typed.timed[:_ROUNDS])

    def timed(self):
        for group in (self._finding, self._browsing, self._exporting, self._ranking, self._changing):
            yield from group()

    def _finding(self):
        library = self._library
        yield (
            "open and first search",
            self._once(lambda _: library.search(_QUERY)),
            self._command("search", _QUERY),
        )
        yield "status", self._once(lambda _: library.status()), self._command("status")
        yield "check", self._once(lambda _: library.check()), self._command("check")
        yield "completion", _median(library.complete, self._queries.rewritten(lambda it: it[:-2])), ""
        yield "facets", _median(library.facets, self._queries), ""
        for field in ("type:text", "folder:1", "date:>2000", 'concept:"Tom Hanks"', "hankz~"):
            yield f"first `{field}`", self._once(lambda _, it=field: library.search(f"film {it}")), ""
        ids = [hit.id for hit in library.search("film", top=_ROUNDS + 1).hits]
        documents = Queries(ids[:1], ids[1:])
        yield "preview", _median(partial(library.preview, query=_QUERY), documents), ""
        yield "references of a hit", _median(library.references, documents), ""
        yield (
            "similar documents",
            _median(library.similar, documents),
            self._command("search", "--like", ids[0]),
        )
        yield "star", _median(library.work.star, documents), ""

    def _browsing(self):
        concepts = self._library.concepts
        yield "browser: roots", self._once(lambda _: concepts.roots()), ""
        film = concepts.search("film")[0].concept.iri
        yield "browser: members of a class", self._once(lambda _: concepts.children(film)), ""
        yield "browser: details of a class", self._once(lambda _: concepts.details(film)), ""
        yield "browser: search", _median(concepts.search, self._queries.rewritten(lambda it: it[-5:])), ""

    def _exporting(self):
        for suffix in ("csv", "xlsx", "html"):
            path = self._output / f"results.{suffix}"
            api = self._once(lambda it, path=path: export_results(self._library, path, _QUERY, monitor=it))
            yield f"export results as {suffix}", api, self._command("export", path, "--query", _QUERY)
        path = self._output / "annotations.nt"
        api = self._once(partial(export_annotations, self._library, path))
        yield "export annotations", api, self._command("export", path)

    def _ranking(self):
        library = self._library
        for ranker in (it.name for it in RANKERS if it.name not in _OPTIONAL_RANKERS):
            if ranker in _WITH_MODELS:
                yield f"`{ranker}`: train or embed", self._once(partial(library.prepare, ranker)), ""
            if library.is_prepared(ranker):
                api = _median(partial(library.search, ranker=ranker), self._queries)
                yield f"`{ranker}`: search", api, self._command("search", _QUERY, "--ranker", ranker)
            else:
                yield f"`{ranker}`: search", "not ready", "not ready"
        library.close()
        shutil.rmtree(library.path / "models", ignore_errors=True)  # or each change would train them again

    def _changing(self):
        library, folder = self._library, self._bench.files("long-pdf")
        yield "refresh", self._once(lambda it: library.update(monitor=it)), self._command("index")
        yield "add a 1,000-page PDF", self._once(lambda it: library.update(documents=folder, monitor=it)), ""
        yield "preview it", self._once(lambda _: library.preview(str(folder / "long.pdf"), _QUERY)), ""
        yield "a search that finds it", self._once(lambda _: library.search("name:long the film")), ""
        library.work.add_name(library.concepts.search("Tom Hanks")[0].concept.iri, "Thomas Hanks")
        yield "re-annotation", self._once(lambda it: library.update(monitor=it)), ""

    def _once(self, work):
        """Work that outlasts the patience is stopped, and the table says how far it had come."""
        deadline, reports = time.monotonic() + self._bench.patience, []
        monitor = Monitor(reports.append, lambda: time.monotonic() > deadline)
        try:
            return amount(1000 * cost_of(lambda: work(monitor)).seconds, "ms")
        except CancelledError:
            share = (
                f", at {reports[-1].done / reports[-1].total:.0%}" if reports and reports[-1].total else ""
            )
            return f"stopped after {self._bench.patience:g} s{share}"
        except OntolensError as error:
            return f"refused: {error}"

    def _command(self, name, *arguments):
        command = partial(run_command, name, self._library.path, *arguments, timeout=self._bench.patience)
        try:
            return amount(1000 * cost_of(command).seconds, "ms")
        except subprocess.TimeoutExpired:
            return f"stopped after {self._bench.patience:g} s"


def _median(ask, queries):
    return amount(statistics.median(milliseconds(ask, queries)), "ms")
