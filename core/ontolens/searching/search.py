"""A query from end to end: text, scores, order, and one immutable result."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats, Ints, contains, distinct, joined, tally
from ontolens.query.parsing import parse
from ontolens.query.suggestion import suggest
from ontolens.ranking.order import Order, by_relevance, composite_order
from ontolens.ranking.protocol import Intent, Ranking, Request
from ontolens.ranking.registry import ranker_named
from ontolens.results import Interpretation, Notice, NoticeKind, QueryConcept, SearchResult
from ontolens.searching.hits import build_hits
from ontolens.semantics.diagrams import reading_diagram
from ontolens.store.collection import Collection

_BARELY = 1e-9  # orders a document that was chosen but has no score


class Outcome(NamedTuple):
    """All the hits of a request, not yet ordered."""

    ranking: Ranking
    scores: Floats
    standing: Floats
    """What orders the hits, and 0 for a row that is no hit."""
    copies: dict[int, list[int]]


def score(request: Request) -> Outcome:
    query, documents = request.query, request.snapshot.documents
    ranking = ranker_named(request.options.ranker)(request)
    request.monitor.check()
    standing = scores = ranking.score.totals(documents.size)
    if not query.needs_evidence:
        standing = np.maximum(scores, _BARELY)
    elif ranking.eligible is not None:
        standing = scores * ranking.eligible
    if query.allowed is not None:
        standing = standing * query.allowed
    copies = copies_among(standing, documents) if request.options.fold_copies else {}
    if copies:
        standing = standing.copy()
        standing[[row for rows in copies.values() for row in rows]] = 0
    return Outcome(ranking, scores, standing, copies)


def arrange(request: Request, outcome: Outcome) -> Order:
    options = request.options
    if outcome.ranking.uses_importance:
        return composite_order(
            outcome.standing, options.offset + options.top, options.groups, request.snapshot
        )
    return Order(by_relevance(outcome.standing, options.offset + options.top, request.snapshot))


def search(text: str, request: Request) -> SearchResult:
    ranker = request.options.ranker
    if not request.query.terms and request.query.allowed is None:
        ranker_named(ranker)
        return SearchResult(
            text, ranker, notices=(Notice(NoticeKind.EMPTY_QUERY, "Type a word or a name to search for."),)
        )
    outcome = score(request)
    ranking, order = outcome.ranking, arrange(request, outcome)
    total = int(np.count_nonzero(outcome.standing > 0))
    return SearchResult(
        text,
        ranker,
        tuple(build_hits(request, ranking, outcome.scores, order, outcome.copies)),
        total,
        full_relevance=1.0
        if ranking.is_fraction or not len(order.rows)
        else outcome.scores.item(order.rows.item(0)) or 1.0,
        groups=order.groups.item(-1) + 1 if len(order.groups) else 0,
        delta=ranking.delta,
        concepts=_concepts(request, ranking.intent) if ranking.intent else (),
        interpretations=_interpretations(ranking.intent, outcome.standing) if ranking.intent else (),
        more_interpretations=bool(ranking.intent and not ranking.intent.is_complete),
        suggestion=suggest(text, request.snapshot),
        notices=ranking.notices if total else (*ranking.notices, *_why_nothing(text, request)),
    )


def _concepts(request: Request, intent: Intent) -> tuple[QueryConcept, ...]:
    ontology = request.snapshot.ontology
    assert ontology is not None
    found = [(it, ontology.describe(it.concept)) for it in intent.understanding.concepts]
    return tuple(
        QueryConcept(
            c.iri, c.label, c.category, c.is_class, it.text, tuple(map(ontology.describe, it.other_senses))
        )
        for it, c in found
    )


def _interpretations(intent: Intent, standing: Floats) -> tuple[Interpretation, ...]:
    supporting: list[list[Ints]] = [[] for _ in intent.readings]
    for support in intent.supports:
        if support.is_whole:
            supporting[support.reading].append(support.rows)
    return tuple(
        Interpretation(
            reading_diagram(it),
            it.key,
            it.text,
            probability,
            int(np.count_nonzero(standing[distinct(joined(rows))])),
        )
        for it, probability, rows in zip(intent.readings, intent.probabilities, supporting, strict=True)
    )


def _why_nothing(text: str, request: Request) -> list[Notice]:
    snapshot = request.snapshot
    notices = []
    if not snapshot.documents.count:
        notices.append(
            Notice(NoticeKind.NO_DOCUMENTS, "This library has no documents yet. Add a folder to search.")
        )
    elif not request.query.has_syntax:
        absent = [it.label for it in request.query.terms if not len(snapshot.documents.postings(it).rows)]
        if 0 < len(absent) < len(request.query.terms):
            notices.append(Notice(NoticeKind.UNKNOWN_WORD, f"No document has “{absent[0]}”. Try without it."))
    else:
        options = replace(request.options, plain=True)
        if score(request._replace(query=parse(text, snapshot, options), options=options)).standing.any():
            notices.append(
                Notice(
                    NoticeKind.TRY_PLAIN,
                    "Nothing matches the quotes and operators, but the plain words have results.",
                )
            )
    if (
        unread := int(snapshot.documents.present.sum())
        - snapshot.documents.count
        + len(snapshot.commit.skipped)
    ):
        files = "1 file is" if unread == 1 else f"{unread:,} files are"
        notices.append(
            Notice(NoticeKind.UNSEARCHABLE, f"{files} not searchable. The library's status lists why.")
        )
    return notices


def copies_among(standing: Floats, documents: Collection) -> dict[int, list[int]]:
    """For the best of each set of hits with the same text, the others."""
    rows = documents.derived(_rows_with_twins)
    rows = rows[standing[rows] > 0]
    sets: dict[int, list[int]] = {}
    for row in rows[np.lexsort((documents.id_ranks[rows], -standing[rows]))].tolist():
        sets.setdefault(documents.fingerprints.item(row), []).append(row)
    return {best: others for best, *others in sets.values() if others}


def _rows_with_twins(documents: Collection) -> Ints:
    fingerprints, counts = tally(documents.fingerprints[documents.live])
    return contains(fingerprints[counts > 1], documents.fingerprints).nonzero()[0]
