"""What the semantic rankers share: reading the query, and deciding what is a hit."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Mask
from ontolens.ontology.graph import ConceptGraph
from ontolens.query.prose import word_term
from ontolens.ranking.protocol import Ranking, Request
from ontolens.results import Notice, NoticeKind
from ontolens.semantics.binding import Shape
from ontolens.semantics.candidates import QueryText
from ontolens.semantics.connection import Connections, Limits, connect, lone_shape, single_readings
from ontolens.semantics.query_concepts import Understanding, understand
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


def by_meaning(
    request: Request, semantic: Callable[[Request, Meaning], Ranking], textual: Callable[[Request], Ranking]
) -> Ranking:
    """Rank by the query's concepts or, saying so, by its words if it has none."""
    snapshot = request.snapshot
    if not (ontology := snapshot.ontology):
        notice = Notice(
            NoticeKind.NO_ONTOLOGY, "This library has no ontology, so results are ranked by their text."
        )
    else:
        text = QueryText(request.query.prose, snapshot.language)
        understanding = understand(text, ontology, snapshot.documents, request.options)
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
    documents, language = request.snapshot.documents, request.snapshot.language
    specific = [it for it in meaning.understanding.concepts if not meaning.graph.has_members[it.concept]]
    terms = list(meaning.leftovers)
    if not specific and not terms:
        return None
    if by_spelling:
        places = [at for it in specific for at in range(it.start, it.end) if meaning.text.is_content[at]]
        terms += [word_term(meaning.text.tokens[at], language) for at in places]
    mask = np.zeros(documents.size, np.bool_)
    for postings in (
        *map(documents.postings, terms),
        *(documents.concept_postings(it.concept) for it in specific),
    ):
        mask[postings.rows] = True
    return mask
