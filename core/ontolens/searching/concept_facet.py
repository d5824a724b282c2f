"""Chooses the concepts that are worth offering, to narrow a query's hits by."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain, islice

import numpy as np

from ontolens.arrays.ops import Ints
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.graph import ConceptGraph
from ontolens.ontology.model import Kind
from ontolens.options import Filter
from ontolens.ranking.protocol import Intent, Request
from ontolens.results import FacetValue
from ontolens.text.tokens import words_of

_MOST_CONSIDERED = 2000
_WEIGHED_FOR_EACH = 10  # concepts, for each that is offered


def concept_facet(request: Request, rows: Ints, intent: Intent | None, most: int) -> tuple[FacetValue, ...]:
    """Names and topics come before tags. Among each, those that are rarer in the library are favoured."""
    documents, ontology = request.snapshot.documents, request.snapshot.ontology
    if not ontology:
        return ()
    graph = ontology.graph
    counts = np.bincount(documents.held_concepts(rows)[1])
    held = counts.nonzero()[0]
    asked = [it.concept for it in intent.understanding.concepts] if intent else []
    held = held[(counts[held] < len(rows)) & ~graph.has_members[held] & ~np.isin(held, asked)]
    commonest = held[(-counts[held]).argsort(kind="stable")[:_MOST_CONSIDERED]].tolist()

    def by_worth(concepts: Iterable[int]) -> list[int]:
        def worth(concept: int) -> float:
            holders = len(documents.concept_postings(concept).rows)
            return int(counts[concept]) * math.log(1 + documents.count / holders)

        return sorted(islice(concepts, _WEIGHED_FOR_EACH * most), key=worth, reverse=True)

    def best_of(concepts: list[int]) -> list[int]:
        names = by_worth(it for it in concepts if not _is_tag(it, graph))
        tags = by_worth(it for it in concepts if _is_tag(it, graph)) if len(names) < most else []
        return list(islice(chain(names, _new_tags(tags, request, ontology)), most))

    chosen = best_of([it for it in commonest if counts.item(it) > 1]) or best_of(commonest)
    chosen.sort(key=lambda it: (_is_tag(it, graph), -counts.item(it)))
    return tuple(
        FacetValue(graph.labels[it], counts.item(it), Filter("concept", graph.iris[it])) for it in chosen
    )


def _is_tag(concept: int, graph: ConceptGraph) -> bool:
    """A literal value, or an individual that is named in lower case."""
    kind = graph.kinds.item(concept)
    return kind == Kind.VALUE or (kind == Kind.INDIVIDUAL and graph.labels[concept].islower())


def _new_tags(tags: list[int], request: Request, ontology: CompiledOntology) -> Iterator[int]:
    """Those that repeat neither the query, nor a name or topic, nor an earlier tag."""
    graph, stems = ontology.graph, ontology.language.stems
    typed = {stem for term in request.query.terms for stem in stems(words_of(term.label))}
    function_words, seen = ontology.language.function_words, set()
    for tag in tags:
        label = graph.labels[tag]
        words = frozenset(stems([it for it in words_of(label) if it not in function_words]))
        if words <= typed or words in seen:
            continue
        seen.add(words)
        if all(_is_tag(it, graph) for it in ontology.lexicon.concepts_named(label)):
            yield tag
