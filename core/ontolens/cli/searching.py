"""`search`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from ontolens.cli.json_form import result_json
from ontolens.cli.terminal import AsJson, LibraryPath, counted, print_json, progress_bars, say
from ontolens.errors import QueryError
from ontolens.library import Library
from ontolens.options import SearchOptions
from ontolens.ranking.registry import RANKERS, ranker_named
from ontolens.results import SearchResult

_Texts = list[str] | None
_SHOWN_INTERPRETATIONS = 5
_DEFAULTS = SearchOptions()


def search(
    library: LibraryPath,
    query: Annotated[str | None, typer.Argument(metavar="[QUERY]")] = None,
    queries: Annotated[
        Path | None, typer.Option(metavar="FILE", help="JSON Lines with _id and text.")
    ] = None,
    like: Annotated[str | None, typer.Option(metavar="ID", help="Find documents like this one.")] = None,
    ranker: Annotated[str, typer.Option(metavar="NAME", help=", ".join(it.name for it in RANKERS))] = "auto",
    top: Annotated[int, typer.Option(metavar="N", help="How many hits to print.")] = _DEFAULTS.top,
    plain: Annotated[
        bool, typer.Option("--plain", help="Read the query as prose, with no operators.")
    ] = False,
    as_json: AsJson = False,
    sense: Annotated[
        _Texts, typer.Option(metavar="WORDS=IRI", help="Read these words as this concept.")
    ] = None,
    word: Annotated[
        _Texts, typer.Option(metavar="WORDS", help="Don't read these words as a concept.")
    ] = None,
    only: Annotated[str, typer.Option(metavar="KEY", help="Keep only this interpretation.")] = "",
    rule_out: Annotated[_Texts, typer.Option(metavar="KEY", help="Drop this interpretation.")] = None,
    delta: Annotated[float | None, typer.Option(help="The weight of relations against concepts.")] = None,
    groups: Annotated[int | None, typer.Option(metavar="K", help="The number of relevance groups.")] = None,
    k1: Annotated[float, typer.Option(help="BM25's k1.")] = _DEFAULTS.k1,
    b: Annotated[float, typer.Option(help="BM25's b.")] = _DEFAULTS.b,
) -> None:
    """Search a library for one query, for each in a file, or for documents like one of its own."""
    if [query, queries, like].count(None) != 2:
        raise QueryError("Give either a query or --queries FILE or --like ID.")
    options = SearchOptions(
        ranker=ranker,
        top=top,
        plain=plain,
        senses=tuple(map(_sense, sense or ())),
        words=tuple(word or ()),
        only=only,
        ruled_out=tuple(rule_out or ()),
        delta=delta,
        groups=groups,
        k1=k1,
        b=b,
    )
    opened = Library(library)
    ranker_named(ranker)  # a wrong name is the command's error, and not each query's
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


def _sense(text: str) -> tuple[str, str]:
    words, separator, iri = text.partition("=")
    if not separator:
        raise QueryError(f'--sense takes WORDS=IRI, and "{text}" has no "=".')
    return words, iri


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
