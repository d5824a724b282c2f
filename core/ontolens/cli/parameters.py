"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ontolens.errors import QueryError
from ontolens.options import SearchOptions
from ontolens.ranking.registry import RANKERS

_Command = TypeVar("_Command", bound=Callable[..., Any])
DEFAULTS = SearchOptions()
PATH = click.Path(path_type=Path, readable=False)  # the library says what is wrong with a path

library_argument = click.argument("library", type=PATH)
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def bm25_options(command: _Command) -> _Command:
    command = click.option("--b", default=DEFAULTS.b, help="BM25's b.")(command)
    return click.option("--k1", default=DEFAULTS.k1, help="BM25's k1.")(command)


def search_options(command: _Command) -> _Command:
    """The command gets them as keywords that `SearchOptions` takes."""
    options = [
        click.option("--ranker", default="auto", metavar="NAME", help=", ".join(it.name for it in RANKERS)),
        click.option("--plain", is_flag=True, help="Read the query as prose, with no operators."),
        click.option(
            "--sense",
            "senses",
            multiple=True,
            callback=_senses,
            metavar="WORDS=IRI",
            help="Read these words as this concept.",
        ),
        click.option(
            "--word", "words", multiple=True, metavar="WORDS", help="Don't read these words as a concept."
        ),
        click.option("--only", default="", metavar="KEY", help="Keep only this interpretation."),
        click.option(
            "--rule-out", "ruled_out", multiple=True, metavar="KEY", help="Drop this interpretation."
        ),
        click.option("--delta", type=float, help="The weight of relations against concepts."),
        click.option("--groups", type=int, metavar="K", help="The number of relevance groups."),
        bm25_options,
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _senses(context: object, parameter: object, texts: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    for text in texts:
        if "=" not in text:
            raise QueryError(f'--sense takes WORDS=IRI, and "{text}" has no "=".')
    return tuple((words, iri) for words, _, iri in (text.partition("=") for text in texts))
