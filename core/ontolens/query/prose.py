"""The terms that plain words are searched by."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from ontolens.store.terms import TextTerm, stem_key, word_key
from ontolens.text.languages import Language
from ontolens.text.tokens import Token, is_unspaced, tokenise

_CODE = re.compile(r"([^\W\d]+)(\d+)|(\d+)([^\W\d]+)")
_ELIDED = re.compile(r"([ld])([aeiouh]\w{3,})")
_HYPHENS = frozenset("-‐‑–")


def prose_terms(text: str, language: Language, *, keep_function_words: bool = False) -> list[TextTerm]:
    """A term for each word, repeats included, and for the pairs that belong together."""
    tokens = tokenise(text)
    kept = [it for it in tokens if keep_function_words or it.word not in language.function_words]
    return [*(word_term(token, language) for token in kept), *_pair_terms(text, tokens)]


def word_term(token: Token, language: Language) -> TextTerm:
    """It matches by stem, and "XR200" also matches "XR-200"."""
    return _word_term(token.word, token.spelling[0].isupper(), language)


@lru_cache(4096)
def _word_term(word: str, has_capital: bool, language: Language) -> TextTerm:
    halves = _CODE.fullmatch(word) or (has_capital and _ELIDED.fullmatch(word))
    phrases = (tuple(half for half in halves.groups() if half),) if halves else ()
    return TextTerm(word, (stem_key(language.stem(word)),), phrases)


def _pair_terms(text: str, tokens: list[Token]) -> Iterator[TextTerm]:
    for first, second in pairwise(tokens):
        words = (first.word, second.word)
        if first.end == second.start and is_unspaced(first.word) and is_unspaced(second.word):
            yield TextTerm("".join(words), phrases=(words,))
        elif text[first.end : second.start] in _HYPHENS and _CODE.fullmatch("".join(words)):
            yield TextTerm("-".join(words), (word_key("".join(words)),), (words,))
