"""A result as the JSON that scripts depend on."""

from typing import Any

from ontolens.diagram import Diagram, Role
from ontolens.explanation import Explanation
from ontolens.results import Concept, Hit, SearchResult


def result_json(result: SearchResult) -> dict[str, Any]:
    return {
        "query": result.query,
        "ranker": result.ranker,
        "elapsed_ms": round(result.elapsed_ms, 3),
        "total": result.total,
        "concepts": [
            _concept(it) | {"text": it.text, "other_senses": list(map(_concept, it.other_senses))}
            for it in result.concepts
        ],
        "interpretations": [
            {
                "key": it.key,
                "text": it.text,
                "probability": it.probability,
                "documents": it.documents,
                "edges": _edges(it.diagram),
            }
            for it in result.interpretations
        ],
        "more_interpretations": result.more_interpretations,
        "suggestion": result.suggestion,
        "notices": [it._asdict() for it in result.notices],
        "hits": list(map(_hit, result.hits)),
    }


def _concept(concept: Concept) -> dict[str, Any]:
    return {"iri": concept.iri, "label": concept.label, "category": concept.category}


def _edges(diagram: Diagram) -> list[dict[str, str]]:
    names = {node.key: node.key if node.role == Role.VARIABLE else node.label for node in diagram.nodes}
    return [
        {"from": names[edge.source], "relation": edge.label, "to": names[edge.target]}
        for edge in diagram.edges
    ]


def _explanation(node: Explanation) -> dict[str, Any]:
    return node._asdict() | {"children": list(map(_explanation, node.children))}


def _hit(hit: Hit) -> dict[str, Any]:
    fields = {
        "id": hit.id,
        "title": hit.title,
        "path": hit.path,
        "kind": hit.kind,
        "author": hit.author or None,
        "date": hit.date and hit.date.isoformat(),
        "page": hit.page or None,
        "snippet": hit.snippet,
        "highlights": hit.highlights,
        "relevance": hit.relevance,
        "relation_score": hit.relation_score,
        "concept_score": hit.concept_score,
        "importance": hit.importance,
        "group": hit.group,
        "references": None if hit.importance is None else hit.references,
        "evidence": hit.evidence and _edges(hit.evidence),
        "explanation": _explanation(hit.explanation),
    }
    return {name: value for name, value in fields.items() if value is not None}
