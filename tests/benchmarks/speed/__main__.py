"""Times Ontolens beside its peers, and prints the figures as Markdown.

python -m tests.benchmarks.speed DATA --work DIR
"""

import argparse
from functools import partial
from pathlib import Path

from tests.benchmarks.speed import indexing_rows, query_rows, scale_rows, width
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
_ROWS = _USUAL_ROWS | {"embeddings": query_rows.with_embeddings, "scale": scale_rows.scale}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="The folder of collections.")
    parser.add_argument("--work", type=Path, required=True, help="Inputs and libraries are kept here.")
    parser.add_argument(
        "--row", action="extend", nargs="+", choices=[*_ROWS, "width"], help="Else all but the last three."
    )
    parser.add_argument("--tuning", action="store_true", help="Use the queries that are kept for tuning.")
    parser.add_argument(
        "--factor", type=float, default=0.1, help="The scale row's share of the paper's size."
    )
    parser.add_argument("--patience", type=float, default=60, help="Seconds for a feature of the width row.")
    given = parser.parse_args()
    bench = Workbench(given.data.resolve(), given.work.resolve(), given.tuning, given.factor, given.patience)
    print(hardware(), end="\n\n")
    rows = given.row or _USUAL_ROWS
    if chosen := [_ROWS[it] for it in rows if it in _ROWS]:
        print_table(FIGURE_COLUMNS, (figure.cells() for row in chosen for figure in row(bench)))
    if "width" in rows:
        print_table(width.COLUMNS, width.width(bench))


if __name__ == "__main__":
    main()
