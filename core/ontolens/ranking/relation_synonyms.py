"""Relation words that the ontology doesn't list, told by their embeddings: "cast" for "actor"."""

from collections.abc import Callable
from functools import lru_cache, partial

import numpy as np

from ontolens.arrays.ops import Floats
from ontolens.models.embeddings import embedding_index
from ontolens.models.encoder import Encoder
from ontolens.ontology.model import Relation
from ontolens.ranking.protocol import Request

NEAR_SYNONYM = 0.58
MOST_NAMES = 200  # each is embedded once in a process, at about a millisecond


def relation_synonyms(request: Request) -> Callable[[str], frozenset[int]] | None:
    """The relation that a word means, if any. None without embeddings."""
    ontology, settings = request.snapshot.ontology, request.settings
    if (
        not ontology
        or not settings.embeddings
        or not 0 < sum(len(it.names) for it in ontology.graph.relations) <= MOST_NAMES
    ):
        return None
    index = embedding_index(request.snapshot, settings.model, request.models)
    return partial(_meant, index.encoder, tuple(ontology.graph.relations)) if index else None


@lru_cache(4096)
def _meant(encoder: Encoder, relations: tuple[Relation, ...], word: str) -> frozenset[int]:
    vector = encoder.embed(word)
    cosines = [float((names @ vector).max()) for names in _name_vectors(encoder, relations)]
    return frozenset([int(np.argmax(cosines))] if max(cosines) >= NEAR_SYNONYM else [])


@lru_cache(4)
def _name_vectors(encoder: Encoder, relations: tuple[Relation, ...]) -> list[Floats]:
    return [np.array([encoder.embed(name) for name in relation.names]) for relation in relations]
