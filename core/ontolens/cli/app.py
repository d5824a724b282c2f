"""The commands, and what becomes of an error."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from ontolens.cli import evaluating, exporting, indexing, searching
from ontolens.cli.parameters import PATH
from ontolens.cli.terminal import printable
from ontolens.errors import OntolensError

_COMMANDS = [
    indexing.index,
    searching.search,
    evaluating.evaluate,
    exporting.export,
    indexing.status,
    indexing.check,
]


def run(open_window: Callable[[Path | None], int], arguments: Sequence[str]) -> int:
    @click.command("open")
    @click.argument("library", type=PATH, required=False)
    def window(library: Path | None) -> None:
        """Open the window on LIBRARY, or else on the last library or the demo."""
        sys.exit(open_window(library))

    purpose = "Search documents by what a query means. `ontolens [LIBRARY]` opens the window."
    app = click.Group("ontolens", [*_COMMANDS, window], help=purpose)
    given = list(arguments)
    if not given or (len(given) == 1 and given[0] not in app.commands and not given[0].startswith("-")):
        given.insert(0, "open")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a title may have letters that the terminal lacks
    try:
        try:
            app.main(given, "ontolens", standalone_mode=False, windows_expand_args=False)
        finally:
            print(end="", flush=True)  # so that a failure to write shows here, and not as Python exits
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except click.Abort as error:
        raise KeyboardInterrupt from error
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
