"""`search`."""

import os
from pathlib import Path
from typing import Any

import click

from ontolens.cli.json_form import result_json
from ontolens.cli.parameters import DEFAULTS, PATH, json_flag, library_argument, search_options
from ontolens.cli.terminal import counted, print_json, progress_bars, say
from ontolens.errors import QueryError
from ontolens.library import Library
from ontolens.options import SearchOptions
from ontolens.ranking.registry import ranker_named
from ontolens.results import SearchResult

_SHOWN_INTERPRETATIONS = 5


@click.command(context_settings={"ignore_unknown_options": True})  # a query may begin with a minus sign
@library_argument
@click.argument("query", required=False)
@click.option("--queries", type=PATH, metavar="FILE", help="JSON Lines with _id and text.")
@click.option("--like", metavar="ID", help="Find documents like this one.")
@click.option("--top", default=DEFAULTS.top, metavar="N", help="How many hits to print.")
@json_flag
@search_options
def search(
    library: Path, query: str | None, queries: Path | None, like: str | None, as_json: bool, **steering: Any
) -> None:
    """Search a library for one query, for each in a file, or for documents like one of its own."""
    if [query, queries, like].count(None) != 2:
        raise QueryError("Give either a query or --queries FILE or --like ID.")
    options = SearchOptions(**steering)
    opened = Library(library)
    ranker_named(options.ranker)  # a wrong name is the command's error, and not each query's
    if like is not None:
        result = opened.similar(
            os.path.abspath(like) if opened.info(os.path.abspath(like)) else like, options
        )
        if as_json:
            print_json({"query_id": None} | result_json(result))
        else:
            _print_result(result)
    elif queries:
        from ontolens.evaluation.queries import read_query_lines

        for line in read_query_lines(queries):
            _answer(opened, *line, options, as_json)
    elif error := _answer(opened, None, query or "", "", options, as_json):
        raise QueryError(error)


def _answer(
    library: Library, query_id: str | None, query: str, error: str, options: SearchOptions, as_json: bool
) -> str:
    """Print the result, or the error that is also returned."""
    result = SearchResult(query, options.ranker)
    if not error:
        try:
            with progress_bars() as monitor:
                result = library.search(query, options, monitor)
        except QueryError as refusal:
            error = str(refusal)
    if as_json:
        print_json({"query_id": query_id} | result_json(result) | ({"error": error} if error else {}))
        return error
    if query_id is not None:
        say(f"\n== {query_id}: {error or query}")
    if not error:
        _print_result(result)
    return error


def _print_result(result: SearchResult) -> None:
    for notice in result.notices:
        say(notice.text)
    if result.suggestion:
        say(f"Did you mean: {result.suggestion}")
    if result.concepts:
        say("Understood as: " + ", ".join(f"{it.label} ({it.category})" for it in result.concepts))
    for it in result.interpretations[:_SHOWN_INTERPRETATIONS]:
        say(f"  {it.probability:4.0%}  {it.text}  [{it.key}]")
    if (more := len(result.interpretations) - _SHOWN_INTERPRETATIONS) > 0:
        say(f"        and {more} more")
    for hit in result.hits:
        importance = "" if hit.importance is None else f", importance {hit.importance:.2f}"
        say(f"\n{hit.rank:>3}. {hit.title}  (relevance {hit.relevance:.2f}{importance})")
        say(f"     {' · '.join(filter(None, (hit.location, hit.page)))}")
        say(f"     {hit.snippet}")
    say(f"\n{counted(result.total, 'result')} in {result.elapsed_ms:.0f} ms")
