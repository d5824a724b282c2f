"""Offers "did you mean" for words that neither the documents nor the ontology's names have."""

import re
from collections import Counter
from itertools import islice

from ontolens.query.properties import PROPERTIES
from ontolens.query.prose import word_term
from ontolens.store.codec import TEXT
from ontolens.store.snapshot import Snapshot
from ontolens.store.terms import TextTerm, word_key
from ontolens.text.spelling import allowed_typos, near_words
from ontolens.text.tokens import Token, tokenise

_MOST_CORRECTIONS = 3
_MOST_LOOKED_UP = 12  # each scans part of the vocabulary, and a pasted page may have hundreds
_NAME_WORTH = 20  # a word of a concept's name counts as one that so many documents have
# Patterns, fields' names, and values that are not words of the text.
_SYNTAX = re.compile(
    rf"""(?<!\w)(?ai:{"|".join(PROPERTIES)}):(?:"[^"]*"|\S+)|(?<!\w)\w+:(?=\S)|(?<!\S)\S*?(?:[*~]|\?\w)\S*"""
)


def suggest(text: str, snapshot: Snapshot) -> str:
    """The query with its unknown words corrected, or empty."""
    tokens = tokenise(_SYNTAX.sub(lambda found: " " * len(found[0]), text))
    unknown = islice((it for it in tokens if _is_unknown(it, snapshot)), _MOST_LOOKED_UP)
    nearest = ((token, word) for token in unknown if (word := _nearest(token.word, snapshot)))
    corrections = [
        (token, word.capitalize() if token.spelling.istitle() else word)
        for token, word in islice(nearest, _MOST_CORRECTIONS)
    ]
    for token, correction in reversed(corrections):
        text = text[: token.start] + correction + text[token.end :]
    return text if corrections else ""


def _is_unknown(token: Token, snapshot: Snapshot) -> bool:
    word, ontology = token.word, snapshot.ontology
    if not allowed_typos(word) or word in snapshot.language.function_words:
        return False
    if len(snapshot.documents.postings(word_term(token, snapshot.language)).rows):
        return False
    if not ontology:
        return True
    is_in_a_name = word in ontology.lexicon.words or ontology.lexicon.concepts_named(word)
    return not is_in_a_name and not any(ontology.relation_names.find([word]))


def _nearest(word: str, snapshot: Snapshot) -> str:
    """Of the nearest words, the commonest. The first letter is seldom the wrong one, and is kept."""
    documents, edits = snapshot.documents, allowed_typos(word)
    near = {it for reader in documents.whoosh_readers() for it in reader.terms_within(TEXT, word, edits, 1)}
    worth = Counter({it: len(documents.postings(TextTerm(it, (word_key(it),))).rows) for it in near})
    if snapshot.ontology:
        worth.update(dict.fromkeys(snapshot.ontology.lexicon.near_words(word), _NAME_WORTH))
    ranked = near_words(word, sorted(+worth), edits)
    return min(ranked, key=lambda it: (it[1], -worth[it[0]]))[0] if ranked else ""
