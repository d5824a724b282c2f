"""SCRD's relevance (Liu and Li, 2012, Version 1): r = δ × score_R + (1 − δ) × score_C."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontolens.explanation import Explanation
from ontolens.ontology.graph import DOWN
from ontolens.ranking.protocol import Intent, Ranking, Request, Support, support_by
from ontolens.ranking.rankers import bm25
from ontolens.ranking.rankers.concept import concept_score
from ontolens.ranking.scores import Part, Sum
from ontolens.ranking.semantic import Meaning, by_meaning, interpret, with_specific_evidence
from ontolens.semantics.binding import Shape
from ontolens.semantics.connection import Limits
from ontolens.semantics.document_graphs import Bound, DocumentJoin, documents_by_cover, part_over
from ontolens.semantics.readings import Reading, steered
from ontolens.semantics.tree import Link, Tree

LIMITS = Limits(gap=5, work_for_shortest=8000, work_for_longer=4000, trees=100)
# With more work, the search of a small ontology nearly always finishes. That of a huge one never would.
_LIMITS_BY_SIZE = {
    5_000: LIMITS._replace(work_for_shortest=80_000, work_for_longer=40_000),
    200_000: LIMITS,
    math.inf: LIMITS._replace(work_for_shortest=1000, work_for_longer=150, trees=20),
}
_MOST_JOINED = 2000


class DocumentGraph(NamedTuple):
    bound: Bound
    eta: float
    readings: list[int]
    """The interpretations that contain it."""


def rank(request: Request) -> Ranking:
    return by_meaning(request, _rank, bm25.rank)


def eta_q(edge_counts: Sequence[int]) -> list[float]:
    """η_q = (1 / W) / Σ (1 / W_i)"""
    total = sum(1 / edges for edges in edge_counts)
    return [1 / edges / total for edges in edge_counts]


def eta_d(eta_of_interpretation: float, covered: int, concepts: int) -> float:
    """η_d = η_q × (|V_d| − 1) / (|C_query| − 1)"""
    return eta_of_interpretation * (covered - 1) / (concepts - 1)


def _rank(request: Request, meaning: Meaning) -> Ranking:
    documents = request.snapshot.documents
    connections, stand_ins = interpret(
        meaning, next(it for most, it in _LIMITS_BY_SIZE.items() if len(meaning.graph) <= most)
    )
    readings = steered(
        [Reading(it, meaning.graph) for it in connections.shapes or stand_ins], request.options
    )
    etas = eta_q([len(it.tree.links) or 1 for it in readings])
    concepts = concept_score(documents, meaning)
    delta = request.delta
    relations = None
    if len(meaning.concepts) == 1:
        score = Sum("Relevance", [concepts])
        supports = _lone_concept_supports(request, meaning, readings)
    else:
        graphs = list(_document_graphs(request, meaning, readings, etas)) if connections.shapes else []
        relations = Sum("Relations", [_part(it, meaning, readings) for it in graphs])
        weighted = [
            relations.weighted(Explanation(delta, "δ")),
            concepts.weighted(Explanation(1 - delta, "1 − δ")),
        ]
        score = Sum("Relevance", weighted)
        supports = [support_by(it.bound, it.readings[0], readings[it.readings[0]].tree) for it in graphs]
    return Ranking(
        score,
        with_specific_evidence(request, meaning, by_spelling=False),
        is_fraction=True,
        intent=Intent(meaning.understanding, readings, etas, connections.is_complete, supports),
        delta=delta,
        relation_scores=relations,
        concept_scores=concepts,
    )


def _document_graphs(
    request: Request, meaning: Meaning, readings: Sequence[Reading], etas: Sequence[float]
) -> Iterator[DocumentGraph]:
    documents, query = request.snapshot.documents, meaning.understanding.interpreted
    for cover, rows in documents_by_cover(documents, query):
        request.monitor.check()
        containing: dict[Tree, list[int]] = defaultdict(list)
        for place, reading in enumerate(readings):
            shared = [concept for concept in cover if concept in reading.tree.nodes]
            if len(shared) > 1 and (part := part_over(reading.tree, shared, meaning.graph)):
                containing[part].append(place)
        join = DocumentJoin(documents, rows, meaning.graph, query) if containing else None
        for part, places in containing.items():
            if join and len((bound := join.bind(part)).rows):
                weights = [
                    eta_d(etas[it], len(part.concepts), len(readings[it].tree.concepts)) for it in places
                ]
                yield DocumentGraph(bound, min(weights), places)


def _part(graph: DocumentGraph, meaning: Meaning, readings: Sequence[Reading]) -> Part:
    tree, reading = graph.bound.tree, readings[graph.readings[0]]
    label = reading.text
    if len(tree.nodes) < len(reading.tree.nodes):
        label = f"In part: {Reading(Shape(tree, tuple(graph.bound.bindings[:1].T)), meaning.graph).text}"
    weight = (Explanation(graph.eta, "η_d, the weight of this document graph"),)
    return Part(label, graph.bound.rows, np.full(len(graph.bound.rows), graph.eta), lambda place: weight)


def _lone_concept_supports(request: Request, meaning: Meaning, readings: Sequence[Reading]) -> list[Support]:
    """They add nothing to the score, and are only shown."""
    documents = request.snapshot.documents
    rows = documents.concept_postings(meaning.concepts[0]).rows
    if len(rows) > _MOST_JOINED and readings and readings[0].tree.links == (Link(0, DOWN),):
        return [Support(0, True, rows, lambda place: None)]  # holding a class is naming it or a member
    join = DocumentJoin(documents, rows, meaning.graph, meaning.concepts)
    return [support_by(join.bind(it.tree), place, it.tree) for place, it in enumerate(readings)]
