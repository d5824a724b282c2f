"""The two kinds of clause that Ontolens adds to Whoosh's query objects."""

from whoosh import query


class Stemmed(query.Term):  # type: ignore[misc]
    """Any word with the same stem."""


class Property(query.Term):  # type: ignore[misc]
    """A condition on a document as a whole, such as its type or date."""
