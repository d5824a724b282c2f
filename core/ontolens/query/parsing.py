"""From a query's text to the terms that rank and the documents that may be hits."""

import re
from collections import Counter
from typing import NamedTuple

from ontolens.arrays.ops import Mask
from ontolens.errors import QueryError
from ontolens.options import SearchOptions
from ontolens.progress import UNWATCHED, Monitor
from ontolens.query.properties import property_mask
from ontolens.query.prose import prose_terms
from ontolens.store.snapshot import Snapshot
from ontolens.store.terms import TextTerm

MAX_QUERY_CHARACTERS = 20_000
_MAY_HAVE_SYNTAX = re.compile(r"""["“”„‟«»＂*~]|\?[\w-]|\w:\S|(?<!\w)-\S|AND|OR|NOT""")


class ParsedQuery(NamedTuple):
    prose: str
    """The words that say what is wanted, without syntax or exclusions."""
    terms: dict[TextTerm, int]
    """Each with how often the query has it."""
    allowed: Mask | None = None
    """The documents that operators and filters choose, or None for all."""
    needs_evidence: bool = True
    """False where being chosen is enough to be a hit."""
    has_syntax: bool = False


def parse(text: str, snapshot: Snapshot, options: SearchOptions, monitor: Monitor = UNWATCHED) -> ParsedQuery:
    if len(text) > MAX_QUERY_CHARACTERS:
        raise QueryError(f"The query is longer than the limit of {MAX_QUERY_CHARACTERS:,} characters.")
    is_prose = options.plain or not _MAY_HAVE_SYNTAX.search(text)
    parsed = None if is_prose else _with_syntax(text, snapshot, monitor)
    if parsed is None:
        terms = prose_terms(text, snapshot.language) or prose_terms(
            text, snapshot.language, keep_function_words=True
        )
        parsed = ParsedQuery(text, Counter(terms), needs_evidence=bool(terms) or not options.filters)
    for field, value in options.filters:
        allowed = snapshot.documents.live if parsed.allowed is None else parsed.allowed
        parsed = parsed._replace(allowed=allowed & property_mask(field, value, snapshot))
    return parsed


def _with_syntax(text: str, snapshot: Snapshot, monitor: Monitor) -> ParsedQuery | None:
    # Whoosh's parser is slow to import, and most queries have no use for it.
    from ontolens.query.matching import Matcher
    from ontolens.query.syntax import read_syntax

    if not (syntax := read_syntax(text)):
        return None
    matcher = Matcher(snapshot, monitor)
    loose = " ".join(syntax.loose)
    terms = [*prose_terms(loose, snapshot.language), *map(matcher.term, syntax.wanted)]
    terms = terms or prose_terms(loose, snapshot.language, keep_function_words=True)
    needs_evidence = bool(syntax.loose) and not syntax.names_words
    return ParsedQuery(syntax.prose, Counter(terms), matcher.mask(syntax.constraint), needs_evidence, True)
