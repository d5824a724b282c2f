"""Offers "did you mean" for words that neither the documents nor the ontology's names have."""

from collections import Counter

from ontolens.query.prose import word_term
from ontolens.store.codec import TEXT
from ontolens.store.snapshot import Snapshot
from ontolens.store.terms import TextTerm, word_key
from ontolens.text.spelling import allowed_typos, near_words
from ontolens.text.tokens import tokenise

_MOST_CORRECTIONS = 3
_NAME_WORTH = 20  # a word of a concept's name counts as one that so many documents have


def suggest(text: str, snapshot: Snapshot) -> str:
    """The query with its unknown words corrected, or empty."""
    ontology = snapshot.ontology
    corrections = []
    for token in tokenise(text):
        touches_syntax = {text[token.start - 1 : token.start], text[token.end : token.end + 1]} & set("*~:")
        if touches_syntax or not allowed_typos(token.word) or token.word in snapshot.language.function_words:
            continue
        if len(snapshot.documents.postings(word_term(token, snapshot.language)).rows):
            continue
        if ontology and (
            token.word in ontology.lexicon.words or any(ontology.relation_names.find([token.word]))
        ):
            continue
        if correction := _nearest(token.word, snapshot):
            corrections.append((token, correction.capitalize() if token.spelling.istitle() else correction))
        if len(corrections) == _MOST_CORRECTIONS:
            break
    for token, correction in reversed(corrections):
        text = text[: token.start] + correction + text[token.end :]
    return text if corrections else ""


def _nearest(word: str, snapshot: Snapshot) -> str:
    """Of the nearest words, the commonest. The first letter is seldom the wrong one, and is kept."""
    documents, edits = snapshot.documents, allowed_typos(word)
    near = {it for reader in documents.whoosh_readers() for it in reader.terms_within(TEXT, word, edits, 1)}
    worth = Counter({it: len(documents.postings(TextTerm(it, (word_key(it),))).rows) for it in near})
    if snapshot.ontology:
        worth.update(dict.fromkeys(snapshot.ontology.lexicon.near_words(word), _NAME_WORTH))
    ranked = near_words(word, sorted(+worth), edits)
    return min(ranked, key=lambda it: (it[1], -worth[it[0]]))[0] if ranked else ""
