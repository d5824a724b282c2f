"""The commands, and what becomes of an error."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated

import typer

from ontolens.cli import evaluating, exporting, indexing, searching
from ontolens.cli.terminal import printable
from ontolens.errors import OntolensError

_COMMANDS: list[Callable[..., None]] = [
    indexing.index,
    searching.search,
    evaluating.evaluate,
    exporting.export,
    indexing.status,
    indexing.check,
]


def run(open_window: Callable[[Path | None], int], arguments: Sequence[str]) -> int:
    app = typer.Typer(
        help="Search documents by what a query means. `ontolens [LIBRARY]` opens the window.",
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )
    for command in _COMMANDS:
        # A query may begin with a minus sign.
        app.command(context_settings={"ignore_unknown_options": command is searching.search})(command)

    @app.command("open")
    def window(
        library: Annotated[Path | None, typer.Argument(help="Else the last library, or the demo.")] = None,
    ) -> None:
        """Open the window."""
        raise typer.Exit(open_window(library))

    given = list(arguments)
    names = {"open", *(command.__name__ for command in _COMMANDS)}
    if not given or (len(given) == 1 and given[0] not in names and not given[0].startswith("-")):
        given.insert(0, "open")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a title may have letters that the terminal lacks
    try:
        try:
            app(given, prog_name="ontolens")
        finally:
            print(end="", flush=True)  # so that a failure to write shows here, and not as Python exits
    except OntolensError as error:
        return _fail(str(error))
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Python would try the rest of the output again
        return 1 if isinstance(error, BrokenPipeError) else _fail(str(error))
    except SystemExit as ending:
        return ending.code if isinstance(ending.code, int) else 1
    return 0


def _fail(message: str) -> int:
    print(f"ontolens: {printable(message)}", file=sys.stderr)
    return 1
