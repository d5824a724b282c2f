"""The command line: a thin layer over `Library`."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

_INTERRUPTED = 130


def main(open_window: Callable[[Path | None], int], arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status."""
    try:
        from ontolens.cli.app import run  # Ctrl+C may come while this loads

        return run(open_window, sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
