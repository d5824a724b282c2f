"""Completes the concept name that is being typed."""

import numpy as np

from ontolens.ontology.compiled import CompiledOntology
from ontolens.results import Completion
from ontolens.text.tokens import tokenise, words_of

MOST_COMPLETIONS = 8
_MOST_TYPED_WORDS = 6
_MOST_CHECKED = 300


def complete(text: str, ontology: CompiledOntology) -> list[Completion]:
    """Names that carry on the longest run of the last words come first, and then the best connected."""
    tokens = tokenise(text)[-_MOST_TYPED_WORDS:]
    if not tokens or tokens[-1].end < len(text):
        return []
    lexicon = ontology.lexicon
    found: dict[int, Completion] = {}
    for first in range(len(tokens)):
        words = [token.word for token in tokens[first:]]
        if len(words) == 1 and (found or (len(words[0]) < 2 and words[0].isascii())):
            break
        names = lexicon.starting_with(words)
        concepts = lexicon.named[names]
        links = ontology.graph.offsets[1:][concepts] - ontology.graph.offsets[concepts]
        leading = (
            np.argpartition(-links, _MOST_CHECKED)[:_MOST_CHECKED]
            if len(names) > _MOST_CHECKED
            else np.arange(len(names))
        )
        for place in leading[np.lexsort((concepts[leading], -links[leading]))].tolist():
            if len(words) == 1 or " ".join(words_of(lexicon.names[names.item(place)])).startswith(
                " ".join(words)
            ):
                found.setdefault(
                    concepts.item(place),
                    Completion(ontology.describe(concepts.item(place)), tokens[first].start),
                )
            if len(found) == MOST_COMPLETIONS:
                return list(found.values())
    return list(found.values())
