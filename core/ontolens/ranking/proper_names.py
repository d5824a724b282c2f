"""Finds the proper names in a query with no help from an ontology, by how the documents write them."""

from collections.abc import Iterable, Mapping
from itertools import groupby

import numpy as np

from ontolens.arrays.ops import Floats, Ints
from ontolens.ranking.rankers.bm25 import idf
from ontolens.semantics.sightings import in_heading
from ontolens.store.collection import Collection
from ontolens.store.terms import TextTerm
from ontolens.text.batch import analyse
from ontolens.text.tokens import Case, Gap, words_of

WITNESSES = 5
"""How many of the leading documents show how the query's words are written."""
_CHARACTERS_READ = 4000
_DECISIVE_SHARE = 0.4  # of the query by rarity, from which a document with none of its names keeps nothing


def holding_names(terms: Mapping[TextTerm, float], leading: Ints, documents: Collection) -> Floats | float:
    """For each document, from 0 to 1, how fully it has the query's names. Just 1 if there are none.

    Only names of two words or more count. A lone capitalised word is as often a topic ("Alzheimer").
    """
    if len(terms) < 2:
        return 1.0
    runs = groupby(terms, _capitalised(terms, leading, documents).__contains__)
    names = [term for is_name, run in runs if is_name and len(words := list(run)) > 1 for term in words]
    if not names:
        return 1.0
    rarities = {
        it: weight * idf(len(documents.postings(it).rows), documents.count) for it, weight in terms.items()
    }
    held = np.zeros(documents.size)
    for term in names:
        held[documents.postings(term).rows] += rarities[term]
    share = sum(rarities[it] for it in names) / sum(rarities.values())
    lacking: Floats = 1 - (held / max(held.max(), 1e-9)) ** 2
    return 1 - min(share / _DECISIVE_SHARE, 1) * lacking


def _capitalised(terms: Iterable[TextTerm], rows: Ints, documents: Collection) -> set[TextTerm]:
    """The terms that mostly have a capital inside the sentences of these documents. Headings don't count."""
    tokens = analyse([documents.text(row)[:_CHARACTERS_READ] for row in rows.tolist()])
    is_inside = (tokens.gaps == Gap.NONE) | (tokens.gaps == Gap.PUNCTUATION)
    is_inside &= ~in_heading(tokens, tokens.cases != Case.UNCASED)
    votes = np.bincount(tokens.stream, is_inside * np.where(tokens.cases == Case.CAPITALISED, 1, -1))
    words = {tokens.words[it] for it in np.flatnonzero(votes > 0)}
    return {it for it in terms if words.issuperset(words_of(it.label))}
