"""Reads quotes, operators and fields, through Whoosh's parser. What isn't well formed is read as prose."""

import re
from itertools import accumulate
from typing import Any, NamedTuple

from whoosh import qparser, query
from whoosh.qparser import syntax

from ontolens.errors import QueryError
from ontolens.query.clauses import Property, Stemmed
from ontolens.query.dates import day_range
from ontolens.query.properties import PROPERTIES
from ontolens.store.codec import TEXT, WORD_FIELDS
from ontolens.text.tokens import fold, tokenise, words_of

MAX_BRACKET_DEPTH = 20
MAX_SLOP = 100
MAX_PATTERNS = 50  # each scans the vocabulary

_CLAUSE_START = r"(?:(?<![^\s(])|(?<=-)(?<![^\s(]-))"  # "content-type:html" names no field
_FIELD = rf"{_CLAUSE_START}(?P<text>(?ai:{'|'.join([*WORD_FIELDS, *PROPERTIES])})):(?=[^\s)])"
_PHRASE = r'(?<!\d)"(?P<text>[^"]*)"(~(?P<slop>[1-9][0-9]{0,8}))?'  # after a digit, it means inches
_AND, _OR, _NOT = (rf"(?<![^\s()\"]){word}(?![^\s()\"])" for word in ("AND", "OR", "NOT"))
_MINUS = r'(?<![^\s(])-(?=[^\W\d]|["(])'
_INFIX, _PREFIX = f"(?:{_AND}|{_OR})", f"(?:{_NOT}|{_MINUS})"
_DANGLING = re.compile(
    rf"(?:^|\(|{_INFIX}|{_PREFIX})\s*{_INFIX}|(?:{_INFIX}|{_PREFIX})\s*(?:$|\))|{_PREFIX}\s*{_PREFIX}"
)
_WILDCARD = re.compile(r"(?=.*[*?])[\w*?\u0300-\u036f'’-]+")
_WILDCARDS_AS_LETTERS = str.maketrans("*?", "xx")
_FILE_NAME = re.compile(r"(.*\w)\.([A-Za-z]\w{1,4})")
_FUZZY = re.compile(r"[^~]+~([12]?)")
_CURLY_QUOTES = str.maketrans(dict.fromkeys("“”„‟«»＂", '"'))

_PARSER = qparser.QueryParser(
    TEXT,
    None,
    group=syntax.DisMaxGroup,  # marks clauses that merely stand side by side
    plugins=[
        qparser.PhrasePlugin(_PHRASE),
        qparser.FieldsPlugin(_FIELD),
        qparser.GroupPlugin(),
        qparser.OperatorsPlugin(And=_AND, Or=_OR, Not=_PREFIX, AndNot=None, AndMaybe=None, Require=None),
    ],
)


class Syntax(NamedTuple):
    constraint: query.Query
    """What every hit must match."""
    names_words: bool
    """Whether the constraint asks for some text, so that matching it is enough to be a hit."""
    loose: list[str]
    """Plain words outside any operator. They rank, and need not all match."""
    wanted: list[query.Query]
    """The other clauses whose words count towards the score."""
    prose: str
    """The text to find concepts in: all but exclusions, patterns and properties."""


class _Clause(NamedTuple):
    query: query.Query
    is_loose: bool = False
    names_words: bool = True


def read_syntax(text: str) -> Syntax | None:
    """None if it is just prose."""
    text = text.translate(_CURLY_QUOTES)
    if not _is_well_formed(text):
        return None
    reader = _Reader()
    clauses = [(node, reader.clause(node, False)) for node in _side_by_side(_PARSER.process(text))]
    required = [it for _, it in clauses if it and not it.is_loose]
    if not required:
        return None
    loose = {id(node): node.text for node, it in clauses if it and it.is_loose}
    wanted = [it for node, it in reader.wanted if id(node) not in loose]
    constraint = query.And([it.query for it in required])
    names_words = any(it.names_words for it in required)
    return Syntax(constraint, names_words, list(loose.values()), wanted, " ".join(reader.prose))


def _is_well_formed(text: str) -> bool:
    outside = re.sub(_PHRASE, lambda it: "q " if text.endswith("-", 0, it.start()) else " q ", text)
    depths = [0, *accumulate(1 if it == "(" else -1 for it in re.findall(r"[()]", outside))]
    if min(depths) < 0 or depths[-1] or '"' in outside or _DANGLING.search(outside):
        return False
    if max(depths) > MAX_BRACKET_DEPTH:
        raise QueryError(f"The query has brackets more than {MAX_BRACKET_DEPTH} deep.")
    return True


def _side_by_side(group: Any) -> list[Any]:
    """Brackets with no operator applied to them change nothing."""
    if not isinstance(group, syntax.DisMaxGroup):
        return [group]
    return [node for child in group for node in _side_by_side(child)]


def _wildcard(field: str, text: str) -> query.Query:
    kind = query.Wildcard if "*" in text or "?" in text else query.Term
    return kind(field, fold(text))


class _Reader:
    def __init__(self) -> None:
        self._patterns = 0
        self.wanted: list[tuple[Any, query.Query]] = []
        self.prose: list[str] = []

    def clause(self, node: Any, negated: bool) -> _Clause | None:
        """None for something with no words in it."""
        if not isinstance(node, syntax.GroupNode):
            return self._leaf(node, negated) if node.has_text else None
        is_not = isinstance(node, syntax.NotGroup)
        children = _side_by_side(node) if isinstance(node, syntax.DisMaxGroup) else node
        parts = [part for child in children if (part := self.clause(child, negated != is_not))]
        if not parts:
            return None
        if is_not:
            return _Clause(query.Not(parts[0].query), names_words=False)
        if isinstance(node, syntax.OrGroup):
            return _Clause(
                query.Or([it.query for it in parts]), names_words=any(it.names_words for it in parts)
            )
        if isinstance(node, syntax.DisMaxGroup):
            loose = [it.query for it in parts if it.is_loose]
            parts = [it for it in parts if not it.is_loose]
            if loose and not any(it.names_words for it in parts):
                parts.append(_Clause(query.Or(loose)))
        return _Clause(query.And([it.query for it in parts]), names_words=any(it.names_words for it in parts))

    def _leaf(self, node: Any, negated: bool) -> _Clause | None:
        field, text = (node.fieldname or TEXT).lower(), node.text
        if field in PROPERTIES and (field != "date" or day_range(text)):
            return _Clause(Property(field, text), names_words=False)
        if field in PROPERTIES:
            field, text = TEXT, f"{field} {text}"
            node.text = text
        words = words_of(text)
        if not words:
            return None
        is_quoted = isinstance(node, qparser.PhrasePlugin.PhraseNode)
        slop = node.slop if is_quoted else None
        pattern = None if is_quoted else self._pattern(field, text.strip(",.;:!").rstrip("?"), words)
        found = self._words(field, words, slop) if pattern is None else pattern
        if not negated:
            self.wanted.append((node, found))
            self.prose += [text] if pattern is None else []
        if field == "name" and (file := _FILE_NAME.fullmatch(text)) and (stem := words_of(file[1])):
            # Extensions are not indexed as words.
            found = query.Or([found, query.And([self._words(field, stem, 1), Property("type", file[2])])])
        is_plain = not is_quoted and pattern is None and field == TEXT
        return _Clause(found, is_loose=is_plain and (node.fieldname or "").lower() != TEXT)

    def _pattern(self, field: str, text: str, words: list[str]) -> query.Query | None:
        """A wildcard or a fuzzy word, if it is one."""
        if (fuzzy := _FUZZY.fullmatch(text)) and len(words) == 1 + len(fuzzy[1]):
            parts = [query.FuzzyTerm(field, words[0], maxdist=int(fuzzy[1] or 1), prefixlength=0)]
        elif _WILDCARD.fullmatch(text):
            # XR-2* is two words side by side, as XR-200 is.
            pieces = (text[it.start : it.end] for it in tokenise(text.translate(_WILDCARDS_AS_LETTERS)))
            parts = [_wildcard(field, it) for it in pieces if it.strip("*")]
        else:
            return None
        self._patterns += sum(not isinstance(it, query.Term) for it in parts)
        if self._patterns > MAX_PATTERNS:
            raise QueryError(
                f"The query has more than the limit of {MAX_PATTERNS} wildcards and fuzzy words."
            )
        return parts[0] if len(parts) == 1 else query.Sequence(parts)

    def _words(self, field: str, words: list[str], slop: int | None) -> query.Query:
        if slop and slop > MAX_SLOP:
            raise QueryError(f"Words of a phrase can be at most {MAX_SLOP} apart.")
        if len(words) > 1:
            return query.Phrase(field, words, slop or 1)
        return query.Term(field, words[0]) if slop else Stemmed(field, words[0])
