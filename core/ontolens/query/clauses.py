"""The two kinds of clause that Ontolens adds to Whoosh's query objects."""

from collections.abc import Iterator
from typing import Any

from whoosh import query

from ontolens.text.languages import Language


class Stemmed(query.Variations):  # type: ignore[misc]
    """Any word with the same stem."""

    def __init__(self, fieldname: str, text: str, language: Language) -> None:
        super().__init__(fieldname, text)
        self.language = language

    def _btexts(self, ixreader: Any) -> Iterator[bytes]:
        stem = self.language.stem(self.text)
        return (
            word for word in ixreader.lexicon(self.fieldname) if self.language.stem(word.decode()) == stem
        )


class Property(query.Term):  # type: ignore[misc]
    """A condition on a document as a whole, such as its type or date."""
