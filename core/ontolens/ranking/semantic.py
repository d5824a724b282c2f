"""What the semantic rankers share: reading the query, and deciding what is a hit."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Mask
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.query.prose import word_term
from ontolens.ranking.protocol import Ranking, Request
from ontolens.results import Notice, NoticeKind
from ontolens.semantics.binding import Shape
from ontolens.semantics.connection import Connections, Limits, connect, lone_shape, single_readings
from ontolens.semantics.query_concepts import Recognised, Understanding, understand
from ontolens.semantics.query_text import QueryText
from ontolens.store.collection import Collection
from ontolens.store.terms import TextTerm


class Meaning(NamedTuple):
    """A query in which at least one concept was recognised."""

    text: QueryText
    understanding: Understanding
    graph: ConceptGraph
    leftovers: list[TextTerm]
    """Its content words that name no concept and no relation."""

    @property
    def concepts(self) -> list[int]:
        return [it.concept for it in self.understanding.concepts]

    def weighted_terms(self, terms: Mapping[TextTerm, int], trust: float) -> dict[TextTerm, float]:
        """Less the words that only open the request. A class's word matters less as the graph takes over."""
        words = self.text.words
        opening = set(words[: self.text.opening]) - set(words[self.text.opening :])
        classes = [it for it in self.understanding.concepts if self.graph.has_members[it.concept]]
        weights = {word: 1 - trust for it in classes for word in words[it.start : it.end]} | dict.fromkeys(
            opening, 0.0
        )
        weighted = {term: times * weights.get(term.label, 1) for term, times in terms.items()}
        return {term: weight for term, weight in weighted.items() if weight > 0} or dict(terms)

    def name_term(self, name: Recognised) -> TextTerm:
        """Matches the name as it was typed."""
        tokens = self.text.tokens[name.start : name.end]
        if len(tokens) == 1:
            return word_term(tokens[0], self.text.language)
        return TextTerm(name.text, phrases=(tuple(token.word for token in tokens),))

    def telling_terms(self, name: Recognised, documents: Collection) -> list[TextTerm]:
        """Any word of a topic's name says something about it, but of "Tom Hanks" only the rarer does."""
        places = [at for at in range(name.start, name.end) if self.text.is_content[at]]
        terms = [word_term(self.text.tokens[at], self.text.language) for at in places]
        if self.graph.kinds.item(name.concept) == Kind.INDIVIDUAL.value and name.confidence == 1:
            return [self.name_term(name), *sorted(terms, key=lambda it: len(documents.postings(it).rows))[:1]]
        return terms


def by_meaning(
    request: Request,
    semantic: Callable[[Request, Meaning], Ranking],
    textual: Callable[[Request], Ranking],
    synonyms: Callable[[str], frozenset[int]] | None = None,
) -> Ranking:
    """Rank by the query's concepts or, saying so, by its words if it has none."""
    snapshot = request.snapshot
    if not (ontology := snapshot.ontology):
        notice = Notice(
            NoticeKind.NO_ONTOLOGY, "This library has no ontology, so results are ranked by their text."
        )
    else:
        text = QueryText(request.query.prose, snapshot.language)
        understanding = understand(text, ontology, snapshot.documents, request.options, synonyms)
        request.monitor.check()
        if understanding.concepts:
            named = understanding.covered_tokens()
            left = [it for at, it in enumerate(text.tokens) if text.is_content[at] and at not in named]
            leftovers = [word_term(token, snapshot.language) for token in left]
            return semantic(request, Meaning(text, understanding, ontology.graph, leftovers))
        notice = Notice(
            NoticeKind.NO_CONCEPT, "No concept was recognised, so results are ranked by their text."
        )
    ranking = textual(request)
    return replace(ranking, notices=(notice, *ranking.notices)) if request.query.terms else ranking


def interpret(meaning: Meaning, limits: Limits) -> tuple[Connections, list[Shape]]:
    """The trees that connect the query's concepts and, if there are none, what to show in their place."""
    concepts = meaning.understanding.interpreted
    if len(concepts) == 1:
        return Connections([], True), single_readings(meaning.graph, concepts[0])
    connections = connect(meaning.graph, concepts, limits)
    return connections, [] if connections.shapes else list(map(lone_shape, concepts))


def with_specific_evidence(request: Request, meaning: Meaning, *, by_spelling: bool) -> Mask | None:
    """Being a film is not enough for "Tom Hanks movie". None if the query has nothing but such classes.

    With `by_spelling`, a concept's words are evidence even where they weren't taken for its name.
    """
    documents = request.snapshot.documents
    specific = [it for it in meaning.understanding.concepts if not meaning.graph.has_members[it.concept]]
    if not specific and not meaning.leftovers:
        return None
    terms = [
        *meaning.leftovers,
        *(term for it in specific if by_spelling for term in meaning.telling_terms(it, documents)),
    ]
    mask = np.zeros(documents.size, np.bool_)
    for postings in (
        *map(documents.postings, terms),
        *(documents.concept_postings(it.concept) for it in specific),
    ):
        mask[postings.rows] = True
    return mask
