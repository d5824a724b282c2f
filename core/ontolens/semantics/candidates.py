"""The names that each span of a query could be, and what it costs to read it so.

Costs are in edges of the connecting tree, to which they are added.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import intersect, pack
from ontolens.errors import QueryError
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.lexicon import Matches
from ontolens.ontology.name_traits import Trait, has_capital
from ontolens.ontology.relation_names import RelationMention
from ontolens.options import SearchOptions
from ontolens.semantics.query_text import QueryText
from ontolens.semantics.typos import corrected_matches
from ontolens.store.collection import Collection
from ontolens.store.terms import TextTerm, word_key
from ontolens.text.batch import TokenBatch, analyse
from ontolens.text.tokens import Case, Gap, is_unspaced

LEFT_OVER = 6.0
"""For a content word that no name covers. It is more than an unconnected concept costs."""
_INEXACT = 0.2
_BY_SURNAME = 1.0
_SCHEMA_WORD = 5.0  # for reading "film" or "director" as a tag of that name
_TITLE_AS_A_NOUN = 2.0
_ASKED_OF = 0.65  # the least confidence in the name of "the director of frank"
_KEYWORD_TWIN = 1.1  # for a tag that repeats a person's name; only a relation word should choose it
_LESSER_SENSE = 0.3
_SHARED_WITH_A_NOUN = 0.92
_TYPO = 2.0
_CHOSEN = -1000.0
_USUAL_SHARE = 0.2  # words that name the concept in this share of their documents are taken to name it
_SURNAME_SHARE = 0.35
_MOST_SENSES = 12
_LEAST_CONFIDENCE = 0.5
_ORDINARY, _SLIGHT, _SURNAME = Trait.ORDINARY.value, Trait.SLIGHT.value, Trait.SURNAME.value
_NEEDS_CAPITALS = (Trait.PROPER | Trait.ACRONYM).value


class Candidate(NamedTuple):
    start: int
    end: int
    concept: int
    cost: float
    confidence: float
    is_everyday: bool = False
    """An ordinary word that is a name without capitals, such as a tag."""


def find_candidates(
    query: QueryText,
    relations: Sequence[RelationMention],
    ontology: CompiledOntology,
    documents: Collection,
    options: SearchOptions,
) -> list[Candidate]:
    """Cheapest first, and then by the concept's number of relations and its IRI."""
    tokens = analyse([query.text])
    judge = _Judge(query, tokens, relations, ontology, documents)
    exact = ontology.lexicon.match(tokens)
    found = judge.candidates(exact, query.words)
    for matches, words in corrected_matches(query, tokens, exact, ontology, documents):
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


class _Sense(NamedTuple):
    concept: int
    traits: int
    is_exact: bool
    is_cased: bool
    degree: int


class _Judge:
    """Tells a name from the same words in their everyday use."""

    def __init__(
        self,
        query: QueryText,
        tokens: TokenBatch,
        relations: Sequence[RelationMention],
        ontology: CompiledOntology,
        documents: Collection,
    ) -> None:
        self._query, self._graph, self._documents = query, ontology.graph, documents
        self._lexicon = ontology.lexicon
        self._in_long_names: set[int] = set()
        self._relation_spans = {(it.start, it.end) for it in relations}
        self._named_starts = {it.start for it in relations}
        is_capital = has_capital(tokens)
        opens_sentence = tokens.gaps >= Gap.SENTENCE
        opens_sentence[:1] = True
        # A capital that opens a sentence, or a query with no small words, says nothing about names.
        self._stands_out = ((is_capital & ~opens_sentence) | (tokens.cases == Case.UPPER)).tolist()
        self._case_counts = any(self._stands_out) and bool((tokens.cases == Case.LOWER).any())

    def candidates(self, matches: Matches, words: list[str]) -> list[Candidate]:
        degrees = self._graph.degrees[matches.concepts]
        span_keys = pack(matches.starts, matches.lengths)
        order = np.lexsort((-degrees, matches.has(Trait.SURNAME), span_keys))
        span_keys = span_keys[order]
        order = order[np.arange(len(order)) - span_keys.searchsorted(span_keys) < _MOST_SENSES]
        spans: dict[tuple[int, int], list[_Sense]] = defaultdict(list)
        for start, length, *sense in zip(*(it[order].tolist() for it in (*matches, degrees)), strict=True):
            spans[start, start + length].append(_Sense(*sense))
            self._named_starts.add(start)
            self._in_long_names.update(range(start, start + length) if length > 1 else ())
        return [
            it
            for (start, end), senses in spans.items()
            for it in self._judge(start, words[start:end], senses)
        ]

    def _judge(self, start: int, words: list[str], senses: list[_Sense]) -> Iterator[Candidate]:
        end = start + len(words)
        # At no confidence a name costs a little more than its words would as leftovers.
        at_stake = LEFT_OVER * sum(self._query.is_content[start:end]) + 1
        is_noun = any(not it.traits & (_NEEDS_CAPITALS | _SLIGHT) for it in senses)
        is_schema_word = (start, end) in self._relation_spans or any(map(self._is_category, senses))
        is_schema_word |= self._query.words[start - 1 : start] == ["same"]
        is_asked_of = any(0 <= start - relation_end <= 1 for _, relation_end in self._relation_spans)
        has_bearer = any(it.traits & Trait.HAS_SURNAME.value for it in senses)
        for sense in senses:
            confidence = self._confidence(start, words, sense)
            cost = _INEXACT * (not sense.is_exact)
            if (
                is_asked_of
                and sense.is_exact
                and not sense.traits & _SURNAME
                and self._graph.is_described[sense.concept]
            ):
                confidence = max(confidence, _ASKED_OF * any(self._query.is_content[start:end]))
            if sense.traits & _NEEDS_CAPITALS and self._is_in_a_strangers_name(start, end):
                continue
            if sense.traits & _SURNAME:  # the better known of its bearers
                cost += _BY_SURNAME + 0.5 / (1 + len(self._documents.concept_postings(sense.concept).rows))
            elif is_noun and not self._is_marked(start, end, sense):
                # The words name something whatever their case, and the best connected sense is likeliest.
                if is_asked_of or not self._graph.is_described[sense.concept]:
                    confidence = max(confidence, _SHARED_WITH_A_NOUN)
                elif sense.traits & _NEEDS_CAPITALS and len(words) < len(self._query.words):
                    cost += _TITLE_AS_A_NOUN
                if not self._graph.is_class(sense.concept):
                    cost += min(_LESSER_SENSE * math.log((1 + senses[0].degree) / (1 + sense.degree)), 1.2)
            if has_bearer and not sense.traits & _NEEDS_CAPITALS:
                cost += _KEYWORD_TWIN
            if is_schema_word and not self._is_category(sense) and not self._is_marked(start, end, sense):
                cost += _SCHEMA_WORD
            if confidence >= _LEAST_CONFIDENCE and (
                start >= self._query.opening or end == len(self._query.words)
            ):
                yield Candidate(
                    start,
                    end,
                    sense.concept,
                    cost + at_stake * (1 - confidence),
                    confidence,
                    sense.traits & (_ORDINARY | _NEEDS_CAPITALS) == _ORDINARY,
                )

    def _confidence(self, start: int, words: list[str], sense: _Sense) -> float:
        needs_capitals, is_slight, is_surname = (
            sense.traits & it for it in (_NEEDS_CAPITALS, _SLIGHT, _SURNAME)
        )
        if len(words) == len(self._query.words) and sense.is_exact and not is_surname:
            return 1.0
        if needs_capitals and not sense.is_exact and (is_surname or is_slight):
            return 0.0
        is_marked = self._is_marked(start, start + len(words), sense) and words != ["i"]
        if needs_capitals and is_marked:
            return 1.0
        if is_slight and len(words) < 3:
            return 0.0
        is_everyday = is_slight or is_surname or sense.traits & _ORDINARY
        if not is_slight and (not needs_capitals or not is_everyday or all(map(is_unspaced, words))):
            return 1.0
        if len(words) == 1 and sense.traits & _ORDINARY and self._modifies_next_word(start):
            return 0.0
        if is_surname and sense.traits & _ORDINARY:  # a word that few documents have is still a word
            return min(self._share(words, sense.concept, doubt=5) / _SURNAME_SHARE, 1.0)
        is_wrong_case = self._case_counts and not sense.is_cased
        return min(self._share(words, sense.concept) / (_USUAL_SHARE * (1 + is_wrong_case)), 1.0)

    def _modifies_next_word(self, place: int) -> bool:
        """ "big" is no name in "big storm", though it may be in "big movie"."""
        after = place + 1
        return any(self._query.is_content[after : after + 1]) and after not in self._named_starts

    def _is_category(self, sense: _Sense) -> bool:
        return bool(self._graph.has_members[sense.concept])

    def _is_marked(self, start: int, end: int, sense: _Sense) -> bool:
        return self._case_counts and sense.is_cased and any(self._stands_out[start:end])

    def _is_in_a_strangers_name(self, start: int, end: int) -> bool:
        """The ontology may lack Jo Smith, and then neither of her names is evidence for anything else."""
        query = self._query

        def is_loose(place: int) -> bool:
            return (
                0 <= place < len(query.words) and query.is_content[place] and place not in self._in_long_names
            )

        if end - start > 1:
            return False
        before = start - 1 - (start > 1 and len(query.words[start - 1]) == 1)  # past an initial
        if is_loose(before) and self._lexicon.is_given_name(query.words[before]):
            return True
        return (
            is_loose(end)
            and query.words[end] not in self._lexicon.words
            and self._lexicon.is_given_name(query.words[start])
        )

    def _share(self, words: list[str], concept: int, doubt: float = 0) -> float:
        """Of the documents with these words, the share that hold the concept. Unseen words count as names."""
        term = (
            TextTerm("", phrases=(tuple(words),)) if len(words) > 1 else TextTerm("", (word_key(words[0]),))
        )
        with_words = self._documents.postings(term).rows
        with_both = intersect(with_words, self._documents.concept_postings(concept).rows)
        return (len(with_both) + 0.5) / (len(with_words) + 0.5 + doubt)
