"""Errors that the user can fix. Any other exception is a bug."""


class OntolensError(Exception):
    """Its message is written for the user, and names the cause."""


class OntologyError(OntolensError):
    """An ontology file can't be loaded."""


class SourceError(OntolensError):
    """A folder or file given as input can't be used."""


class LibraryError(OntolensError):
    """A library can't be opened or changed."""


class DamagedIndexError(LibraryError):
    """The index fails its checks. Indexing again rebuilds it."""

    def __str__(self) -> str:
        return (
            f"{self.args[0]}. Index the library again to rebuild it; your stars, notes and settings are kept."
        )


class QueryError(OntolensError):
    """A search is refused."""


class CancelledError(Exception):
    """The caller asked for the work to stop."""
