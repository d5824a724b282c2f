"""`export`."""

from pathlib import Path
from typing import Annotated

import typer

from ontolens.cli.terminal import LibraryPath, counted, progress_bars, say
from ontolens.errors import QueryError
from ontolens.library import Library
from ontolens.options import SearchOptions


def export(
    library: LibraryPath,
    file: Annotated[
        Path,
        typer.Argument(
            metavar="FILE", help="Results: .csv, .xlsx or .html. Annotations: .ttl, .nt, .rdf or .jsonld."
        ),
    ],
    query: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The search whose results to write.")
    ] = None,
    ranker: Annotated[str, typer.Option(metavar="NAME", help="As for search.")] = "auto",
    top: Annotated[int | None, typer.Option(metavar="N", help="Else all hits, or 100 in a report.")] = None,
    plain: Annotated[bool, typer.Option("--plain", help="As for search.")] = False,
    only: Annotated[str, typer.Option(metavar="KEY", help="As for search.")] = "",
    delta: Annotated[float | None, typer.Option(help="As for search.")] = None,
    groups: Annotated[int | None, typer.Option(metavar="K", help="As for search.")] = None,
) -> None:
    """Write a search's results as a table or a report, or the library's annotations as RDF."""
    from ontolens.exporting import ANNOTATION_FORMATS, RESULT_FORMATS, export_annotations, export_results
    from ontolens.exporting.files import format_of

    is_rdf = format_of(file, [*RESULT_FORMATS, *ANNOTATION_FORMATS]) in ANNOTATION_FORMATS
    if is_rdf and query is not None:
        raise QueryError("RDF holds the annotations of the whole library, so it takes no --query.")
    if not is_rdf and not (query and query.strip()):
        raise QueryError("Give --query, the search whose results to write.")
    options = SearchOptions(ranker=ranker, plain=plain, only=only, delta=delta, groups=groups)
    with progress_bars() as monitor:
        if query is None:
            written = counted(export_annotations(Library(library), file, monitor), "triple")
        else:
            written = counted(
                export_results(Library(library), file, query, options, monitor, top=top), "result"
            )
    say(f"Wrote {written} to {file}")
