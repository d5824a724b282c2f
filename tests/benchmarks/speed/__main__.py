"""Times Ontolens beside its peers, and prints the figures as Markdown.

python -m tests.benchmarks.speed DATA --work DIR
"""

import argparse
from functools import partial
from pathlib import Path

from tests.benchmarks.speed import indexing_rows, query_rows
from tests.benchmarks.speed.report import FIGURE_COLUMNS, hardware, print_table
from tests.benchmarks.speed.workbench import Workbench

_USUAL_ROWS = {
    **{f"index-{it}": partial(indexing_rows.index, size=it) for it in ("12k", "100k", "office")},
    **{f"auto-{it}": partial(query_rows.auto, size=it) for it in ("12k", "100k")},
    "bm25": query_rows.bm25,
    "syntax": query_rows.syntax,
    "ontology": indexing_rows.load_ontology,
    "start": query_rows.start,
    "refresh": indexing_rows.refresh,
    "films": query_rows.films,
}
_ROWS = _USUAL_ROWS | {"embeddings": query_rows.with_embeddings}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="The folder of collections.")
    parser.add_argument("--work", type=Path, required=True, help="Inputs and libraries are kept here.")
    parser.add_argument("--row", action="extend", nargs="+", choices=_ROWS, help="Else the quick ones.")
    parser.add_argument("--tuning", action="store_true", help="Use the queries that are kept for tuning.")
    given = parser.parse_args()
    bench = Workbench(given.data.resolve(), given.work.resolve(), given.tuning)
    print(hardware(), end="\n\n")
    figures = (figure for row in given.row or _USUAL_ROWS for figure in _ROWS[row](bench))
    print_table(FIGURE_COLUMNS, (it.cells() for it in figures))


if __name__ == "__main__":
    main()
