"""Prints `auto`'s nDCG@10 with each kind of evidence left out, and how well references are linked.

python -m tests.benchmarks.auto DATA --work DIR
"""

import argparse
import contextlib
import csv
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from ontolens import Library, SearchOptions
from ontolens.cli.terminal import progress_bars
from ontolens.evaluation import Measure, evaluate
from ontolens.ranking import text_evidence
from ontolens.ranking.order import GROUPED
from ontolens.ranking.rankers import auto
from ontolens.settings import SETTINGS_FILE
from tests.benchmarks.collections import COLLECTIONS
from tests.benchmarks.rankers import print_table


def _without_embeddings():
    rank = auto.rank
    return patch.object(
        auto, "rank", lambda it: rank(it._replace(settings=replace(it.settings, embeddings=False)))
    )


def _text_only():
    return patch.object(auto, "by_meaning", lambda request, semantic, textual, synonyms: textual(request))


_ABLATIONS = {
    "`auto`": contextlib.nullcontext,
    "without embeddings": _without_embeddings,
    "without the ontology": _text_only,
    "without relations and subjects": lambda: patch.object(auto, "_trust", lambda *_: 0.0),
    "without LSA": lambda: patch.object(text_evidence, "TOPICS_FROM", float("inf")),
    "without feedback": lambda: patch.multiple(text_evidence, MEANING_FEEDBACK=0, TOPICS_FEEDBACK=0),
}
_NO_REORDERING = SearchOptions(groups=GROUPED)


def _ablate(collection, data, work, monitor):
    library, _ = collection.library(data, work, monitor=monitor)
    judgments = collection.judgments(library, data)

    def ndcg(ranker, options):
        scores = evaluate(library, judgments, [ranker], options=options, monitor=monitor)[ranker]
        return f"{scores.means[Measure.NDCG]:.3f}"

    column = {"`bm25`": ndcg("bm25", SearchOptions())}
    for name, ablation in _ABLATIONS.items():
        with ablation():
            column[name] = ndcg("auto", SearchOptions())
    column["without importance"] = ndcg("auto", _NO_REORDERING)
    return column


def _linked(references, data, work, monitor):
    """The films with another collection as their reference set."""
    folder = work / f"films-with-{references}"
    if (folder / SETTINGS_FILE).exists():
        Library(folder).update(monitor=monitor)
        return Library(folder)
    sources = (
        data / "films" / "ontology.ttl",
        *(data / it / "corpus.jsonl.gz" for it in ("films", references)),
    )
    return Library.create(folder, *sources, embeddings=False, monitor=monitor)


def _links(data, work, monitor):
    with (data / "film-reviews" / "about.tsv").open(encoding="utf-8") as file:
        about = dict(list(csv.reader(file, delimiter="\t"))[1:])
    library = _linked("film-reviews", data, work, monitor)
    snapshot = library.snapshot
    verdicts = [
        about[it] == film
        for film, row in snapshot.documents.rows_by_id.items()
        for it in snapshot.links.ids(row)
    ]
    judgments = COLLECTIONS["films"].judgments(library, data)
    with_it, without = (
        evaluate(library, judgments, ["auto"], options=it)["auto"].means[Measure.NDCG]
        for it in (SearchOptions(), _NO_REORDERING)
    )
    unrelated = _linked("cacm", data, work, monitor).status()
    return [
        ["precision of links from film-reviews", f"{np.mean(verdicts):.3f}"],
        ["their recall", f"{sum(verdicts) / len(about):.3f}"],
        ["nDCG@10 on films with this importance, and without", f"{with_it:.3f}, {without:.3f}"],
        ["share of cacm that is linked", f"{unrelated.links / unrelated.references:.3f}"],
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="The folder of collections.")
    parser.add_argument("--work", type=Path, required=True, help="Libraries are built here, or reused.")
    parser.add_argument("--collection", nargs="+", choices=COLLECTIONS, default=list(COLLECTIONS))
    given = parser.parse_args()
    with progress_bars() as monitor:
        columns = [_ablate(COLLECTIONS[it], given.data, given.work, monitor) for it in given.collection]
        links = _links(given.data, given.work, monitor)
    print_table("nDCG@10", given.collection, [[name, *(it[name] for it in columns)] for name in columns[0]])
    print_table("Reference links", ["measured"], links)


if __name__ == "__main__":
    main()
