"""The names that each span of a query could be, and what it costs to read it so.

Costs are in edges of the connecting tree, to which they are added.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import intersect
from ontolens.errors import QueryError
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.lexicon import Matches
from ontolens.ontology.name_traits import Trait, has_capital
from ontolens.options import SearchOptions
from ontolens.store.collection import Collection
from ontolens.store.terms import TextTerm, stem_key, word_key
from ontolens.text.batch import TokenBatch, analyse
from ontolens.text.languages import Language
from ontolens.text.spelling import allowed_typos
from ontolens.text.tokens import Case, Gap, is_unspaced, tokenise, words_of

LEFT_OVER = 6.0
"""For a content word that no name covers. It is more than an unconnected concept costs."""
_INEXACT = 0.2
_SURNAME = 1.0
_TYPO = 2.0
_CHOSEN = -1000.0
_USUAL_SHARE = 0.2  # words that name the concept in this share of their documents are taken to name it
_MOST_SENSES = 12
_MOST_CORRECTIONS = 3


class QueryText:
    def __init__(self, text: str, language: Language) -> None:
        self.text = text
        self.tokens = tokenise(text)
        self.words = [token.word for token in self.tokens]
        self.is_content = [word not in language.function_words for word in self.words]

    def between(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def spans_of(self, phrase: str) -> list[tuple[int, int]]:
        words = words_of(phrase)
        starts = range(len(self.words) if words else 0)
        return [(at, at + len(words)) for at in starts if self.words[at : at + len(words)] == words]


class Candidate(NamedTuple):
    start: int
    end: int
    concept: int
    cost: float
    confidence: float


def find_candidates(
    query: QueryText, ontology: CompiledOntology, documents: Collection, options: SearchOptions
) -> list[Candidate]:
    """Cheapest first, and then by the concept's number of relations and its IRI."""
    tokens = analyse([query.text])
    judge = _Judge(query, tokens, ontology, documents)
    found = judge.candidates(ontology.lexicon.match(tokens), query.words)
    for place, word in _corrections(query, ontology, documents):
        stream = tokens.stream.copy()
        stream[place] = len(tokens.words)
        matches = ontology.lexicon.match(replace(tokens, words=[*tokens.words, word], stream=stream))
        matches = matches.take((matches.starts <= place) & (place < matches.starts + matches.lengths))
        words = [*query.words[:place], word, *query.words[place + 1 :]]
        found += [it._replace(cost=it.cost + _TYPO) for it in judge.candidates(matches, words)]

    for start, end in (span for phrase in options.words for span in query.spans_of(phrase)):
        found = [it for it in found if it.end <= start or end <= it.start]
    for phrase, iri in options.senses:
        if (concept := ontology.graph.find(iri)) is None:
            raise QueryError(f"The ontology has no concept {iri}.")
        found += [Candidate(start, end, concept, _CHOSEN, 1.0) for start, end in query.spans_of(phrase)]
    varieties = ontology.graph.varieties
    found.sort(key=lambda it: (it.cost, -varieties.item(it.concept), it.concept))
    cheapest: dict[tuple[int, int, int], Candidate] = {}
    for it in found:
        cheapest.setdefault((it.start, it.end, it.concept), it)
    return list(cheapest.values())


def _corrections(
    query: QueryText, ontology: CompiledOntology, documents: Collection
) -> list[tuple[int, str]]:
    """Words of names that are spelt nearly as a word which neither the names nor the documents have."""
    corrections = []
    for place, word in enumerate(query.words):
        if query.is_content[place] and allowed_typos(word) and word not in ontology.lexicon.words:
            term = TextTerm(word, (stem_key(ontology.language.stem(word)),))
            if len(documents.postings(term).rows) <= documents.count // 5000:  # documents have typos too
                corrections += [(place, it) for it in ontology.lexicon.near_words(word)[:_MOST_CORRECTIONS]]
    return corrections[: 3 * _MOST_CORRECTIONS]


class _Judge:
    """Tells a name from the same words in their everyday use."""

    def __init__(
        self, query: QueryText, tokens: TokenBatch, ontology: CompiledOntology, documents: Collection
    ) -> None:
        self._query, self._graph, self._documents = query, ontology.graph, documents
        is_capital = has_capital(tokens)
        opens_sentence = tokens.gaps >= Gap.SENTENCE
        opens_sentence[:1] = True
        # A capital that opens a sentence, or a query with no small words, says nothing about names.
        self._stands_out = ((is_capital & ~opens_sentence) | (tokens.cases == Case.UPPER)).tolist()
        self._case_counts = any(self._stands_out) and bool((tokens.cases == Case.LOWER).any())

    def candidates(self, matches: Matches, words: list[str]) -> list[Candidate]:
        matches = matches.take(
            np.lexsort((-self._graph.degrees[matches.concepts], matches.has(Trait.SURNAME)))
        )
        found = []
        senses: dict[tuple[int, int], int] = {}
        for start, length, concept, traits, is_exact, is_cased in zip(
            *(it.tolist() for it in matches), strict=True
        ):
            end = start + length
            senses[start, end] = senses.get((start, end), 0) + 1
            if senses[start, end] > _MOST_SENSES:
                continue
            confidence = self._confidence(start, words[start:end], concept, traits, is_exact, is_cased)
            # At no confidence the name costs a little more than its words would as leftovers.
            at_stake = LEFT_OVER * sum(self._query.is_content[start:end]) + 1
            cost = at_stake * (1 - confidence) + _INEXACT * (not is_exact)
            if traits & Trait.SURNAME.value:  # the better known of its bearers
                cost += _SURNAME + 0.5 / (1 + len(self._documents.concept_postings(concept).rows))
            if confidence > 0:
                found.append(Candidate(start, end, concept, cost, confidence))
        return found

    def _confidence(
        self, start: int, words: list[str], concept: int, traits: int, is_exact: bool, is_cased: bool
    ) -> float:
        is_everyday = traits & (Trait.ORDINARY.value | Trait.SLIGHT.value)
        needs_capitals = traits & (Trait.PROPER.value | Trait.ACRONYM.value)
        is_slight, is_surname = traits & Trait.SLIGHT.value, traits & Trait.SURNAME.value
        if len(words) == len(self._query.words) and is_exact and not is_surname:
            return 1.0
        if needs_capitals and not is_exact and (is_surname or is_slight):
            return 0.0
        is_marked = self._case_counts and is_cased and any(self._stands_out[start : start + len(words)])
        if needs_capitals and is_marked and words != ["i"] and not self._is_inside_a_name(start, len(words)):
            return 1.0
        if is_slight:
            return 0.0
        if not needs_capitals or not (is_everyday or is_surname) or all(map(is_unspaced, words)):
            return 1.0
        is_wrong_case = self._case_counts and not is_cased
        return min(self._share(words, concept) / (_USUAL_SHARE * (1 + is_wrong_case)), 1.0)

    def _is_inside_a_name(self, start: int, length: int) -> bool:
        """ "Smith" of "Jo Smith" is no evidence for another Smith."""
        beside = [it for it in (start - 1, start + length) if 0 <= it < len(self._stands_out)]
        tokens, is_content = self._query.tokens, self._query.is_content
        return length == 1 and any(tokens[it].spelling[0].isupper() and is_content[it] for it in beside)

    def _share(self, words: list[str], concept: int) -> float:
        """Of the documents with these words, the share that hold the concept. Unseen words count as names."""
        term = (
            TextTerm("", phrases=(tuple(words),)) if len(words) > 1 else TextTerm("", (word_key(words[0]),))
        )
        with_words = self._documents.postings(term).rows
        with_both = intersect(with_words, self._documents.concept_postings(concept).rows)
        return (len(with_both) + 0.5) / (len(with_words) + 0.5)
