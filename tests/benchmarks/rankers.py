"""Prints every ranker's nDCG@10 on every collection, with build and query times, as Markdown.

python -m tests.benchmarks.rankers DATA --work DIR
"""

import argparse
import random
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

from ontolens import OntolensError
from ontolens.cli.terminal import progress_bars
from ontolens.evaluation import Measure, evaluate
from ontolens.ranking.registry import RANKERS
from tests.benchmarks.collections import COLLECTIONS

_ON_REQUEST = {"bert-rerank"}
_NEED_EMBEDDINGS = {"bert", "bert-rerank"}
_TABLES = {
    "nDCG@10": lambda it: f"{it.means[Measure.NDCG]:.3f}",
    "Median time to rank the first 1,000 ids, ms": lambda it: f"{median(it.run.query_ms):.2f}",
    "First search, which trains or loads the ranker's model, s": lambda it: (
        f"{it.run.preparation_ms / 1000:.2f}"
    ),
}


def _arguments():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="The folder of collections.")
    parser.add_argument("--work", type=Path, required=True, help="Libraries are built here, or reused.")
    parser.add_argument("--collection", action="extend", nargs="+", choices=COLLECTIONS)
    names = [it.name for it in RANKERS]
    parser.add_argument(
        "--ranker", action="extend", nargs="+", choices=names, help="Else all but bert-rerank."
    )
    parser.add_argument("--split", choices=["dev", "test"], help="Collections without it are left out.")
    parser.add_argument("--sample", type=int, metavar="N", help="Use N queries of each, drawn with seed 0.")
    parser.add_argument("--no-embeddings", action="store_true")
    given = parser.parse_args()
    left_out = _ON_REQUEST | (_NEED_EMBEDDINGS if given.no_embeddings else set())
    given.ranker = given.ranker or [it for it in names if it not in left_out]
    return given


def _measure(collection, given, monitor):
    """What describes the collection, and the scores of each ranker that could run."""
    embeddings = not given.no_embeddings
    library, seconds = collection.library(given.data, given.work, embeddings=embeddings, monitor=monitor)
    judgments = collection.judgments(library, given.data, given.split)
    queries = f"{len(judgments.queries):,}"
    if given.sample and given.sample < len(judgments.queries):
        judgments = replace(
            judgments, queries=tuple(random.Random(0).sample(judgments.queries, given.sample))
        )
        queries = f"{given.sample:,} of {queries}"
    scores, warnings = {}, judgments.warnings()
    for ranker in given.ranker:
        try:
            scores[ranker] = evaluate(library, judgments, [ranker], monitor=monitor)[ranker]
            warnings += scores[ranker].run.warnings
        except OntolensError as error:
            warnings.append(f"{ranker} could not run: {error}")
    for warning in warnings:
        print(f"{collection.name}: {warning}", file=sys.stderr)
    facts = {
        "documents": f"{library.status().documents:,}",
        "split": given.split or collection.splits[0],
        "queries": queries,
        f"build {'with' if embeddings else 'without'} embeddings, s": f"{seconds:.1f}"
        if seconds
        else "reused",
    }
    library.close()
    return facts, scores


def print_table(title, columns, rows):
    print(f"{title}\n")
    for row in (["", *columns], ["---", *["---:"] * len(columns)], *rows):
        print(f"| {' | '.join(row)} |")
    print()


def main():
    given = _arguments()
    chosen = [COLLECTIONS[it] for it in dict.fromkeys(given.collection or COLLECTIONS)]
    chosen = [it for it in chosen if given.split in (None, *it.splits)]
    if not chosen:
        sys.exit(f"None of these collections has a {given.split} split.")
    try:
        with progress_bars() as monitor:
            facts, scores = zip(*(_measure(it, given, monitor) for it in chosen), strict=True)
    except OntolensError as error:
        sys.exit(str(error))
    names = [it.name for it in chosen]
    print_table("Collections", names, [[fact, *(it[fact] for it in facts)] for fact in facts[0]])
    for title, cell in _TABLES.items():
        rows = [
            [f"`{ranker}`", *(cell(it[ranker]) if ranker in it else "failed" for it in scores)]
            for ranker in given.ranker
        ]
        print_table(title, names, rows)


if __name__ == "__main__":
    main()
