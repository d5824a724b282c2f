"""score_C, the baseline of Liu and Li (2012): the cosine of TF-IDF vectors over concepts."""

import math

import numpy as np

from ontolens.arrays.ops import Floats, joined
from ontolens.explanation import Explanation
from ontolens.models.stems import smooth_idf, sublinear_tf
from ontolens.ranking.protocol import Intent, Ranking, Request
from ontolens.ranking.rankers import bm25
from ontolens.ranking.scores import Part, Sum
from ontolens.ranking.semantic import Meaning, by_meaning, with_specific_evidence
from ontolens.store.collection import Collection


def rank(request: Request) -> Ranking:
    return by_meaning(request, _rank, bm25.rank)


def _rank(request: Request, meaning: Meaning) -> Ranking:
    concepts = concept_score(request.snapshot.documents, meaning)
    return Ranking(
        Sum("Relevance", [concepts]),
        with_specific_evidence(request, meaning, by_spelling=False),
        is_fraction=True,
        intent=Intent(meaning.understanding),
        concept_scores=concepts,
    )


def concept_score(documents: Collection, meaning: Meaning) -> Sum:
    norms = documents.derived(_norms)
    postings = [documents.concept_postings(concept) for concept in meaning.concepts]
    idfs = [float(smooth_idf(len(it.rows), documents.count)) for it in postings]
    length = math.hypot(*idfs)
    parts = [
        Part(meaning.graph.labels[concept], rows, sublinear_tf(counts) * idf / norms[rows]).weighted(
            Explanation(idf / length, "weight in the query")
        )
        for concept, (rows, counts), idf in zip(meaning.concepts, postings, idfs, strict=True)
    ]
    return Sum("Concepts", parts)


def _norms(documents: Collection) -> Floats:
    """The length of each document's vector."""
    annotated = [(part.base, part.annotations) for part in documents.parts if part.annotations]
    rows = joined([it.all_postings.rows.astype(np.int64) + base for base, it in annotated])
    counts = joined([it.all_postings.counts for _, it in annotated])
    concepts = joined(
        [it.posted_concepts.repeat(np.diff(it.posting_offsets).astype(int)) for _, it in annotated]
    )
    idfs = smooth_idf(np.bincount(concepts, documents.live[rows]).astype(np.int64), documents.count)
    return np.sqrt(np.bincount(rows, (sublinear_tf(counts) * idfs[concepts]) ** 2, documents.size))
