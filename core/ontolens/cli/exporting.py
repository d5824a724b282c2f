"""`export`."""

from pathlib import Path
from typing import Any

import click

from ontolens.cli.parameters import PATH, library_argument, search_options
from ontolens.cli.terminal import counted, progress_bars, say
from ontolens.errors import QueryError
from ontolens.library import Library
from ontolens.options import SearchOptions


@click.command()
@library_argument
@click.argument("file", type=PATH)
@click.option("--query", metavar="TEXT", help="The search whose results to write.")
@click.option("--top", type=int, metavar="N", help="Else all hits, or 100 in a report.")
@search_options
def export(library: Path, file: Path, query: str | None, top: int | None, **steering: Any) -> None:
    """Write a search's results as a table or a report, or the library's annotations as RDF.

    FILE is .csv, .xlsx or .html for results, and .ttl, .nt, .rdf or .jsonld for annotations.
    """
    from ontolens.exporting import ANNOTATION_FORMATS, RESULT_FORMATS, export_annotations, export_results
    from ontolens.exporting.files import format_of

    is_rdf = format_of(file, [*RESULT_FORMATS, *ANNOTATION_FORMATS]) in ANNOTATION_FORMATS
    if is_rdf and query is not None:
        raise QueryError("RDF holds the annotations of the whole library, so it takes no --query.")
    if not is_rdf and not (query and query.strip()):
        raise QueryError("Give --query, the search whose results to write.")
    options = SearchOptions(**steering)
    with progress_bars() as monitor:
        if query is None:
            written = counted(export_annotations(Library(library), file, monitor), "triple")
        else:
            written = counted(
                export_results(Library(library), file, query, options, monitor, top=top), "result"
            )
    say(f"Wrote {written} to {file}")
