"""Search that uses an ontology to work out what a query means."""

from typing import TYPE_CHECKING

from ontolens.errors import OntolensError
from ontolens.options import Filter, SearchOptions
from ontolens.progress import Monitor, Progress

if TYPE_CHECKING:
    from ontolens.library import Library

__all__ = ["Filter", "Library", "Monitor", "OntolensError", "Progress", "SearchOptions"]


def __getattr__(name: str) -> object:
    # Worker processes import this package too, and have no use for the rankers.
    if name != "Library":
        raise AttributeError(f"module 'ontolens' has no attribute {name!r}")
    from ontolens.library import Library

    return Library
