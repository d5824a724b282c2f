"""The default ranker. How far it trusts the graph follows from how much of the query the graph explains."""

from ontolens.arrays.ops import joined
from ontolens.explanation import Explanation
from ontolens.ontology.model import Kind
from ontolens.ranking.concept_evidence import ConceptEvidence
from ontolens.ranking.protocol import Intent, Ranking, Request
from ontolens.ranking.rankers.bm25 import idf
from ontolens.ranking.reading_weights import Weighed, Weigher
from ontolens.ranking.relation_evidence import relation_evidence
from ontolens.ranking.relation_synonyms import relation_synonyms
from ontolens.ranking.relation_words import steps_along
from ontolens.ranking.semantic import Meaning, by_meaning, interpret, with_specific_evidence
from ontolens.ranking.text_evidence import TextEvidence
from ontolens.semantics.connection import Limits

# A tree past these limits would be too long, or go through too big a hub, to be given any weight.
LIMITS = Limits(gap=3, work_for_shortest=600, work_for_longer=300, trees=40)

GRAPH_SHARE = 0.9
"""What relations and concepts have, split by δ, when the graph explains the whole query."""
TOPIC_SHARE = 0.2
"""What concepts have when it explains none of it."""
LEFT_OVER = 0.5
"""How much an unexplained word weighs against a concept that is as rare."""
ROUNDABOUT = 0.05
"""What is left of the relations' share when the best reading only just holds together."""
_PERIOD_RARITY = 2.0


def rank(request: Request) -> Ranking:
    return by_meaning(request, _rank, _rank_text, relation_synonyms(request))


def _rank_text(request: Request) -> Ranking:
    text = TextEvidence(request, request.query.terms, 0.0)
    return Ranking(
        text.completing([], 1.0),
        text.eligible(None),
        is_fraction=True,
        uses_importance=True,
        passage=text.passage,
    )


def _rank(request: Request, meaning: Meaning) -> Ranking:
    documents = request.snapshot.documents
    weigher = Weigher(meaning)
    (readings, probabilities, is_close), is_complete = _readings(request, meaning, weigher)
    request.monitor.check()
    evidence = ConceptEvidence(request, meaning)
    trust = _trust(request, meaning, evidence)
    relations = relation_evidence(readings, probabilities, documents)
    concepts = evidence.score(readings, probabilities, relations.answers if is_close else {}, trust)

    graph_share = GRAPH_SHARE * trust
    relations_share = graph_share * request.delta * (1 if is_close else ROUNDABOUT)
    concepts_share = graph_share - relations_share + TOPIC_SHARE * (1 - trust)
    text = TextEvidence(request, meaning.weighted_terms(request.query.terms, trust), trust)
    parts = [
        relations.score.weighted(Explanation(relations_share, "share of relations for this query")),
        concepts.weighted(Explanation(concepts_share, "share of concepts for this query")),
    ]
    eligible = with_specific_evidence(request, meaning, by_spelling=True)
    if eligible is not None:
        is_specific = is_close and not all(meaning.graph.has_members[it] for it in readings[0].tree.concepts)
        answering = [rows for rows, _ in relations.answers.values()] if trust and is_specific else []
        eligible[joined([*evidence.tied_rows, *answering])] = True
    supports = [*relations.supports, *evidence.supports]
    return Ranking(
        text.completing(parts if relations_share else parts[1:], 1 - relations_share - concepts_share),
        text.eligible(eligible),
        is_fraction=True,
        uses_importance=True,
        intent=Intent(meaning.understanding, readings, probabilities, is_complete, supports),
        delta=request.delta,
        relation_scores=relations.score,
        concept_scores=concepts,
        passage=text.passage,
    )


def _readings(request: Request, meaning: Meaning, weigher: Weigher) -> tuple[Weighed, bool]:
    """Longer trees are sought only if they could get any weight. Also says whether none was left out."""
    connections, stand_ins = interpret(meaning, LIMITS._replace(variables=1))
    if len(meaning.understanding.interpreted) > 1 and (
        request.options.ruled_out or request.options.only or weigher.wants_longer(connections.shapes)
    ):
        connections, stand_ins = interpret(meaning, LIMITS)
    return weigher.readings(connections.shapes or stand_ins, request.options), connections.is_complete


def _trust(request: Request, meaning: Meaning, evidence: ConceptEvidence) -> float:
    """The share of the query, by rarity, that names particular things and their classes."""
    documents, graph, understanding = request.snapshot.documents, meaning.graph, meaning.understanding
    named = frozenset(it for mention in understanding.relations for it in mention.relations)

    def is_particular(concept: int) -> bool:
        """A topic or a class is so only if the query names one of its relations."""
        if graph.kinds.item(concept) in (Kind.INDIVIDUAL, Kind.VALUE):
            return bool(graph.degrees[concept])
        return not graph.has_members[concept] and any(steps_along(named, concept, graph))

    particular = [it for it in understanding.concepts if is_particular(it.concept)]
    classes = [it for it in understanding.concepts if graph.has_members[it.concept]]
    if not particular and not (classes and understanding.period):
        return 0.0
    frequencies = [len(documents.postings(term).rows) for term in meaning.leftovers]
    left_over = sum(idf(frequency, documents.count) for frequency in frequencies if frequency)
    dated = _PERIOD_RARITY if understanding.period else 0.0
    explained = sum(evidence.rarities[it] * it.confidence for it in (*particular, *classes))
    return (explained + dated) / (sum(evidence.rarities.values()) + dated + LEFT_OVER * left_over)
