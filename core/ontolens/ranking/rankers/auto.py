"""The default ranker. How far it trusts the graph follows from how much of the query the graph explains."""

from collections.abc import Sequence

from ontolens.arrays.ops import Ints
from ontolens.explanation import Explanation
from ontolens.ontology.model import Kind
from ontolens.ranking.graph_evidence import GraphEvidence
from ontolens.ranking.protocol import Intent, Ranking, Request
from ontolens.ranking.rankers.bm25 import idf
from ontolens.ranking.reading_weights import weigh
from ontolens.ranking.scores import Sum
from ontolens.ranking.semantic import Meaning, by_meaning, interpret, with_specific_evidence
from ontolens.ranking.text_evidence import TextEvidence
from ontolens.semantics.connection import Limits
from ontolens.semantics.readings import Reading

# A tree past these limits would be too long, or go through too big a hub, to be given any weight.
LIMITS = Limits(gap=3, work_for_shortest=600, work_for_longer=300, trees=40)

GRAPH_SHARE = 0.9
"""What relations and concepts have, split by δ, when the graph explains the whole query."""
TOPIC_CONCEPTS_SHARE = 0.15
"""What concepts have when it explains none of it."""


def rank(request: Request) -> Ranking:
    return by_meaning(request, _rank, _rank_text)


def _rank_text(request: Request) -> Ranking:
    text = TextEvidence(request, None)
    return Ranking(Sum("Relevance", text.parts(1.0)), is_fraction=True, uses_importance=True)


def _rank(request: Request, meaning: Meaning) -> Ranking:
    size = request.snapshot.documents.size
    connections, stand_ins = interpret(meaning, LIMITS)
    readings, probabilities = weigh(connections.shapes or stand_ins, meaning, request.options)
    request.monitor.check()
    trust = _trust(request, meaning, readings)
    evidence = GraphEvidence(request, meaning, readings, probabilities)
    relations, concepts = evidence.relations(), evidence.concepts(trust)
    relations_share = GRAPH_SHARE * trust * request.delta
    concepts_share = GRAPH_SHARE * trust * (1 - request.delta) + TOPIC_CONCEPTS_SHARE * (1 - trust)
    parts = [
        relations.weighted(Explanation(relations_share, "share of relations for this query")),
        concepts.weighted(Explanation(concepts_share, "share of concepts for this query")),
        *TextEvidence(request, meaning).parts(1 - relations_share - concepts_share),
    ]
    eligible = with_specific_evidence(request, meaning, by_spelling=True)
    if eligible is not None:
        eligible[evidence.specific_rows()] = True
    return Ranking(
        Sum("Relevance", parts if trust else parts[1:]),
        eligible,
        is_fraction=True,
        uses_importance=True,
        intent=Intent(
            meaning.understanding, readings, probabilities, connections.is_complete, evidence.supports
        ),
        delta=request.delta,
        relation_scores=relations.totals(size),
        concept_scores=concepts.totals(size),
    )


def _trust(request: Request, meaning: Meaning, readings: Sequence[Reading]) -> float:
    """The share of the query, by rarity, that the likeliest reading ties to particular things."""
    if not readings:
        return 0.0
    documents, graph, tree = request.snapshot.documents, meaning.graph, readings[0].tree
    explained = [it for it in meaning.understanding.concepts if it.concept in tree.nodes]
    is_particular = any(graph.kinds.item(it.concept) in (Kind.INDIVIDUAL, Kind.VALUE) for it in explained)
    if not tree.links or not (is_particular or meaning.understanding.relations):
        return 0.0

    def rarity(rows: Ints) -> float:
        return idf(len(rows), documents.count)

    rarities = {
        it: rarity(documents.concept_postings(it.concept).rows) for it in meaning.understanding.concepts
    }
    left_over = sum(rarity(rows) for term in meaning.leftovers if len(rows := documents.postings(term).rows))
    return sum(rarities[it] * it.confidence for it in explained) / (sum(rarities.values()) + 0.5 * left_over)
