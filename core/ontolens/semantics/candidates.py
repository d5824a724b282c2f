"""The names that each span of a query could be, and what it costs to read it so.

Costs are in edges of the connecting tree, to which they are added.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import pack
from ontolens.errors import QueryError
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.lexicon import Matches
from ontolens.ontology.name_traits import Trait
from ontolens.ontology.relation_names import RelationMention
from ontolens.options import SearchOptions
from ontolens.semantics.name_confidence import NameJudge, Sense
from ontolens.semantics.query_text import QueryText
from ontolens.semantics.typos import corrected_matches
from ontolens.store.collection import Collection
from ontolens.text.batch import analyse

LEFT_OVER = 6.0
"""For a content word that no name covers. It is more than an unconnected concept costs."""
_INEXACT = 0.2
_BY_SURNAME = 1.0
_SCHEMA_WORD = 5.0  # for reading "film" or "director" as a tag of that name
_TITLE_AS_A_NOUN = 2.0  # for reading a plain "love" as the title "Love"
_KEYWORD_TWIN = 1.1  # for a tag that repeats a person's name; only a relation word should choose it
_LESSER_SENSE = 0.3
_TYPO = 2.0
_CHOSEN = -1000.0
_MOST_SENSES = 12
_LEAST_CONFIDENCE = 0.5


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
    pricer = _Pricer(
        query, NameJudge(query, tokens, relations, ontology, documents), relations, ontology.graph, documents
    )
    exact = ontology.lexicon.match(tokens)
    found = pricer.candidates(exact, query.words)
    for matches, words in corrected_matches(query, tokens, exact, ontology, documents):
        found += [it._replace(cost=it.cost + _TYPO) for it in pricer.candidates(matches, words)]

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


class _Pricer:
    def __init__(
        self,
        query: QueryText,
        judge: NameJudge,
        relations: Sequence[RelationMention],
        graph: ConceptGraph,
        documents: Collection,
    ) -> None:
        self._query, self._judge, self._graph, self._documents = query, judge, graph, documents
        self._relation_spans = {(it.start, it.end) for it in relations}

    def candidates(self, matches: Matches, words: list[str]) -> list[Candidate]:
        spans = self._senses_by_span(matches)
        for span in spans:
            self._judge.note(*span)
        return [
            candidate
            for (start, end), senses in spans.items()
            if start >= self._query.opening or end == len(words)
            for candidate in self._priced(start, words[start:end], senses)
        ]

    def _senses_by_span(self, matches: Matches) -> dict[tuple[int, int], list[Sense]]:
        """Full names first, and then the best connected."""
        degrees, keys = self._graph.degrees[matches.concepts], pack(matches.starts, matches.lengths)
        order = np.lexsort((-degrees, matches.has(Trait.SURNAME), keys))
        order = order[np.arange(len(order)) - keys[order].searchsorted(keys[order]) < _MOST_SENSES]
        spans = defaultdict(list)
        for start, length, *sense in zip(*(it[order].tolist() for it in (*matches, degrees)), strict=True):
            spans[start, start + length].append(Sense(*sense))
        return spans

    def _priced(self, start: int, words: list[str], senses: list[Sense]) -> Iterator[Candidate]:
        end = start + len(words)
        # At no confidence a name costs a little more than its words would as leftovers.
        at_stake = LEFT_OVER * sum(self._query.is_content[start:end]) + 1
        is_noun = any(it.is_noun for it in senses)
        for sense in senses:
            confidence = self._judge.confidence(start, words, sense, is_also_a_noun=is_noun)
            if confidence >= _LEAST_CONFIDENCE:
                cost = at_stake * (1 - confidence) + self._cost_among(senses, sense, start, end)
                is_everyday = sense.has(Trait.ORDINARY) and not sense.needs_capitals
                yield Candidate(start, end, sense.concept, cost, confidence, is_everyday)

    def _cost_among(self, senses: list[Sense], sense: Sense, start: int, end: int) -> float:
        """Of choosing this one of a span's senses."""
        graph, concept = self._graph, sense.concept
        is_marked = self._judge.is_marked(start, end, sense)
        cost = _INEXACT * (not sense.is_exact)
        if sense.has(Trait.SURNAME):  # the better known of its bearers
            cost += _BY_SURNAME + 0.5 / (1 + len(self._documents.concept_postings(concept).rows))
        elif not is_marked and any(it.is_noun for it in senses):
            is_title = (
                sense.needs_capitals
                and graph.is_described[concept]
                and not self._judge.follows_a_relation(start)
            )
            cost += _TITLE_AS_A_NOUN * bool(is_title and end - start < len(self._query.words))
            if not graph.is_class(concept):  # the best connected sense is the likeliest
                cost += min(_LESSER_SENSE * math.log((1 + senses[0].degree) / (1 + sense.degree)), 1.2)
        if not sense.needs_capitals and any(it.has(Trait.HAS_SURNAME) for it in senses):
            cost += _KEYWORD_TWIN
        if not is_marked and not graph.has_members[concept] and self._is_schema_word(senses, start, end):
            cost += _SCHEMA_WORD
        return cost

    def _is_schema_word(self, senses: list[Sense], start: int, end: int) -> bool:
        """Whether it names a class or a relation, or stands where a relation would: "the same cast"."""
        is_class = any(self._graph.has_members[it.concept] for it in senses)
        return (
            is_class
            or (start, end) in self._relation_spans
            or self._query.words[start - 1 : start] == ["same"]
        )
