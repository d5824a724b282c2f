"""The command line: a thin layer over `Library`."""

from ontolens.cli.app import main

__all__ = ["main"]
