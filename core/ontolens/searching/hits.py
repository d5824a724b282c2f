"""Builds the finished hits of one page."""

from collections.abc import Sequence

import numpy as np

from ontolens.arrays.ops import Floats, Ints, find
from ontolens.diagram import Diagram
from ontolens.explanation import Explanation, ratio_of
from ontolens.ranking.order import Order
from ontolens.ranking.protocol import Intent, Ranking, Request
from ontolens.results import Hit, Span
from ontolens.searching.documents import info_fields
from ontolens.searching.marks import Mark, Marker
from ontolens.searching.snippets import Snippet, make_snippet, page_at
from ontolens.semantics.diagrams import evidence_diagram
from ontolens.semantics.tree import Tree
from ontolens.store.rows import decode_pages

MOST_EVIDENCE_TREES = 3
_MINOR = 0.15  # a reading with less of the probability than this, against the hit's best, is not drawn
_NO_SCORE = Explanation(0.0, "Relevance")
_INCIDENTAL = 0.25  # words with less than this share of the query's weight don't show why a hit was found


def build_hits(
    request: Request, ranking: Ranking, scores: Floats, order: Order, copies: dict[int, list[int]]
) -> list[Hit]:
    snapshot, options = request.snapshot, request.options
    documents, intent = snapshot.documents, ranking.intent
    page = order.rows[options.offset : options.offset + options.top]
    concepts = [it.concept for it in intent.understanding.concepts] if intent else []
    marker = Marker(snapshot, list(request.query.terms), concepts)
    marks: dict[int, list[Mark]] = {}
    for part, _, rows in documents.by_part(np.sort(page)):
        marks.update(zip((rows + part.base).tolist(), marker.marks(part, rows), strict=True))
    explanations = ranking.score.explain(page)
    relation_scores, concept_scores = (
        it.at(page).tolist() if it else [None] * len(page)
        for it in (ranking.relation_scores, ranking.concept_scores)
    )
    evidence = _evidence(intent, page) if intent else [([], None)] * len(page)

    hits = []
    for place, number in enumerate(page.tolist()):
        request.monitor.check()
        part, local = documents.locate(number)
        row, rank = part.segment.rows[local], options.offset + place
        supports, diagram = evidence[place]
        shown = sum([marker.weights[it] for it in {mark.target for mark in marks[number]}])
        if diagram and shown < _INCIDENTAL * sum(marker.weights):
            snippet = _path_snippet(diagram, row.title)
        else:
            within = ranking.passage(number) if ranking.passage else None
            snippet = make_snippet(part.segment.text, local, marks[number], marker.weights, within)
        importance = _importance(request, number) if ranking.uses_importance else None
        is_grouped = rank < len(order.groups)
        hits.append(
            Hit(
                **info_fields(documents, number, row, request.settings),
                rank=rank + 1,
                snippet=snippet.text,
                highlights=snippet.highlights,
                page=page_at(decode_pages(row.pages), snippet.position),
                relevance=scores.item(number),
                explanation=explanations[place] or _NO_SCORE,
                relation_score=relation_scores[place],
                concept_score=concept_scores[place],
                evidence=diagram,
                supports=tuple(supports),
                importance=importance.value if importance else None,
                importance_explanation=importance,
                group=order.groups.item(rank) + 1 if is_grouped else None,
                moved=order.moves.item(rank) if is_grouped else 0,
                references=tuple(snapshot.links.ids(number)) if importance else (),
                copies=tuple(documents.ids[it] for it in copies.get(number, ())),
            )
        )
    return hits


def _importance(request: Request, number: int) -> Explanation:
    """score_I = ε × n(d) / max n, with ε = 1"""
    links = request.snapshot.links
    own = Explanation(links.counts.item(number), "reference documents about it")
    return ratio_of("Importance", own, Explanation(links.most, "the most that any document has"))


def _evidence(intent: Intent, page: Ints) -> list[tuple[list[str], Diagram | None]]:
    """For each row, the readings that it supports and a drawing of how. Whole readings outrank parts."""
    found: list[dict[tuple[bool, int, int], tuple[int, int]]] = [{} for _ in range(len(page))]
    for number, support in enumerate(intent.supports):
        indexes, is_there = find(support.rows, page)
        for place in is_there.nonzero()[0].tolist():
            key = (not support.is_whole, support.reading, 0 if support.is_whole else number)
            found[place].setdefault(key, (number, indexes.item(place)))
    evidence: list[tuple[list[str], Diagram | None]] = []
    for supports in found:
        whole = sorted(key for key in supports if not key[0])
        bindings: list[tuple[Tree, Sequence[int]]] = []
        for key in (whole or sorted(supports))[:MOST_EVIDENCE_TREES]:
            number, index = supports[key]
            tree = intent.readings[key[1]].tree
            is_longer = whole and len(tree.links) > len(intent.readings[whole[0][1]].tree.links)
            is_minor = whole and intent.probabilities[key[1]] < _MINOR * intent.probabilities[whole[0][1]]
            if not is_longer and not is_minor and (binding := intent.supports[number].binding(index)):
                bindings.append(binding)
        diagram = evidence_diagram(bindings, intent.readings[0].graph) if bindings else None
        evidence.append(
            ([intent.readings[key[1]].key for key in whole], diagram if diagram and diagram.edges else None)
        )
    return evidence


def _path_snippet(evidence: Diagram, title: str) -> Snippet:
    """Each chain of relations from the document's subject: "A → directed by → B ← directed by ← C"."""
    labels = {node.key: node.label for node in evidence.nodes}
    edges = [it for it in evidence.edges if not it.is_taxonomy] or list(evidence.edges)
    text, highlights = "Found through the ontology: ", []
    start = next((key for key, label in labels.items() if label == title), edges[0].source)
    here = None
    while edges:
        onward = [
            it for it in edges if here in (it.source, it.target) and start not in (it.source, it.target)
        ]
        edge = (onward or [it for it in edges if start in (it.source, it.target)] or edges)[0]
        edges.remove(edge)
        steps = []
        if not onward:
            steps.append(
                ("" if here is None else "; ", here := start if start == edge.target else edge.source)
            )
        arrow, here = ("→", edge.target) if here == edge.source else ("←", edge.source)
        for before, key in (*steps, (f" {arrow} {edge.label} {arrow} ", here)):
            text += before + labels[key]
            highlights.append(Span(len(text) - len(labels[key]), len(text)))
    return Snippet(text, tuple(highlights), -1)
