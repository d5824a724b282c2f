"""The default ranker. How far it trusts the graph follows from how much of the query the graph explains."""

import numpy as np

from ontolens.arrays.ops import joined
from ontolens.explanation import Explanation
from ontolens.ontology.model import Kind
from ontolens.ranking.concept_evidence import ConceptEvidence
from ontolens.ranking.protocol import Intent, Ranking, Request
from ontolens.ranking.reading_weights import Weighed, Weigher
from ontolens.ranking.relation_evidence import relation_evidence
from ontolens.ranking.relation_synonyms import relation_synonyms
from ontolens.ranking.relation_words import is_negated, steps_along
from ontolens.ranking.semantic import Meaning, by_meaning, interpret, with_specific_evidence
from ontolens.ranking.text_evidence import TextEvidence
from ontolens.results import Notice, NoticeKind
from ontolens.semantics.connection import Limits
from ontolens.semantics.readings import Reading

# A tree past these limits would be too long, or go through too big a hub, to be given any weight.
LIMITS = Limits(gap=3, work_for_shortest=600, work_for_longer=300, trees=40, joins_classes=True)

GRAPH_SHARE = 0.9
"""What relations and concepts have, split by δ, when the graph explains the whole query."""
TOPIC_SHARE = 0.2
"""What concepts have when it explains none of it."""
LEFT_OVER = 0.5
"""How much an unexplained word weighs against a concept that is as rare."""
ROUNDABOUT = 0.05
"""What is left of the relations' share when the best reading only just holds together."""
TOGETHER_SHARE = 0.6
"""For having the query's other words beside its concepts, were those words the whole query."""
BARE_TIE, BARE_RELATIONS = 0.7, 0.2
_PERIOD_RARITY = 2.0
_NEGATION = Notice(
    NoticeKind.NOT_UNDERSTOOD,
    "A negation in words is not understood. To exclude something, write NOT or a minus sign before it.",
)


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
    trust = _trust(meaning, evidence, readings[0] if is_close else None)
    relations = relation_evidence(readings, probabilities, documents)
    # A bare name asks first for what names it, and only then for what the ontology links to it.
    is_bare = len(meaning.concepts) == 1 and not weigher.named and not meaning.understanding.period
    is_negative = is_negated(meaning)
    tie = 0.0 if is_negative else BARE_TIE if is_bare else 1.0
    concepts = evidence.score(readings, probabilities, relations.answers if is_close else {}, trust, tie)

    spare = sum(evidence.spare_words.values())
    together_share = TOGETHER_SHARE * trust**0.5 * spare / (spare + sum(evidence.rarities.values()))
    graph_share = GRAPH_SHARE * trust * (1 - together_share)
    relations_share = (
        graph_share
        * request.delta
        * (ROUNDABOUT if is_negative or not is_close else BARE_RELATIONS if is_bare else 1)
    )
    concepts_share = graph_share - relations_share + TOPIC_SHARE * (1 - trust) * (1 - together_share)
    shares = {relations.score: relations_share, concepts: concepts_share}
    if together_share:
        shares[evidence.with_other_words()] = together_share
    parts = [it.weighted(Explanation(share, "share for this query")) for it, share in shares.items() if share]
    text = TextEvidence(request, meaning.weighted_terms(request.query.terms, trust), trust)

    eligible = with_specific_evidence(request, meaning, by_spelling=True)
    if eligible is not None:
        eligible[joined([*evidence.tied_rows, *(relations.answering_rows if trust and is_close else ())])] = (
            True
        )
    elif trust and is_close:  # classes, or a class and a period: having just one of them is not enough
        eligible = (
            np.bincount(
                joined([*relations.answering_rows, evidence.rows_with_all()]), minlength=documents.size
            )
            > 0
        )
    return Ranking(
        text.completing(parts, 1 - sum(shares.values())),
        text.eligible(eligible),
        is_fraction=True,
        uses_importance=True,
        intent=Intent(
            meaning.understanding,
            readings,
            probabilities,
            is_complete,
            [*relations.supports, *evidence.supports],
        ),
        delta=request.delta,
        relation_scores=relations.score,
        concept_scores=concepts,
        passage=text.passage,
        notices=(_NEGATION,) if is_negative and trust else (),
    )


def _readings(request: Request, meaning: Meaning, weigher: Weigher) -> tuple[Weighed, bool]:
    """Longer trees are sought only if they could get any weight. Also says whether none was left out."""
    connections, stand_ins = interpret(meaning, LIMITS._replace(variables=1))
    if len(meaning.understanding.interpreted) > 1 and (
        request.options.ruled_out or request.options.only or weigher.wants_longer(connections.shapes)
    ):
        connections, stand_ins = interpret(meaning, LIMITS)
    return weigher.readings(connections.shapes or stand_ins, request.options), connections.is_complete


def _trust(meaning: Meaning, evidence: ConceptEvidence, close: Reading | None) -> float:
    """The share of the query, by rarity, that names particular things and their classes."""
    graph, understanding = meaning.graph, meaning.understanding
    named = frozenset(it for mention in understanding.relations for it in mention.relations)

    def is_particular(concept: int) -> bool:
        """A topic or a class is so only if the query names one of its relations."""
        kind = graph.kinds.item(concept)
        if kind == Kind.VALUE and len(understanding.concepts) == 1:
            return not evidence.spare_words  # "budget 2023" is not about all that happened in 2023
        if kind in (Kind.INDIVIDUAL, Kind.VALUE):
            return bool(graph.degrees[concept])
        return not graph.has_members[concept] and any(steps_along(named, concept, graph))

    particular = [it for it in understanding.concepts if is_particular(it.concept)]
    classes = [it for it in understanding.concepts if graph.has_members[it.concept]]
    are_related = close is not None and len(close.tree.variables) > 1
    if not particular and not (classes and (understanding.period or are_related)):
        return 0.0
    dated = _PERIOD_RARITY if understanding.period else 0.0
    explained = sum(evidence.rarities[it] * it.confidence for it in (*particular, *classes))
    return (explained + dated) / (
        sum(evidence.rarities.values()) + dated + LEFT_OVER * sum(evidence.spare_words.values())
    )
