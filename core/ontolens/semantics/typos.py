"""Names that a query nearly spells."""

from collections.abc import Iterator
from dataclasses import replace

from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.lexicon import Matches
from ontolens.ontology.name_traits import Trait
from ontolens.query.prose import word_term
from ontolens.semantics.query_text import QueryText
from ontolens.store.collection import Collection
from ontolens.text.batch import TokenBatch
from ontolens.text.spelling import allowed_typos, near_words

MOST_TYPOS = 3
_MOST_CORRECTIONS = 4
_RARE_SHARE = 1 / 500  # a word in more of the documents is taken to be meant
_MIN_LONE_LETTERS = 5


def corrected_matches(
    query: QueryText, tokens: TokenBatch, exact: Matches, ontology: CompiledOntology, documents: Collection
) -> Iterator[tuple[Matches, list[str]]]:
    """The names that appear once one word is corrected, with the query's words as corrected.

    The rest of a longer name vouches for a correction. A word alone must be unknown, and one slip away.
    """
    lexicon = ontology.lexicon
    in_long_names = {
        at
        for start, size in zip(exact.starts.tolist(), exact.lengths.tolist(), strict=True)
        if size > 1
        for at in range(start, start + size)
    }
    tried = 0
    for place, word in enumerate(query.words):
        if (
            place in in_long_names
            or not query.is_content[place]
            or not allowed_typos(word)
            or tried == MOST_TYPOS
        ):
            continue
        frequency = len(documents.postings(word_term(query.tokens[place], query.language)).rows)
        is_unknown = frequency <= documents.count // 5000 and word not in lexicon.words
        is_beside_a_name = len(word) >= _MIN_LONE_LETTERS and any(
            query.is_content[at] and len(lexicon.starting_with([query.words[at], word[0]]))
            for at in range(max(place - 1, 0), place)
        )
        if not is_unknown and not (is_beside_a_name and frequency <= documents.count * _RARE_SHARE):
            continue
        tried += 1
        for near in [it for it in lexicon.near_words(word) if it != word][:_MOST_CORRECTIONS]:
            stream = tokens.stream.copy()
            stream[place] = len(tokens.words)
            matches = lexicon.match(replace(tokens, words=[*tokens.words, near], stream=stream))
            may_stand_alone = is_unknown and bool(near_words(word, [near], 1))
            is_long_enough = len(word) >= _MIN_LONE_LETTERS + matches.has(Trait.SURNAME)
            kept = (matches.starts <= place) & (place < matches.starts + matches.lengths)
            kept &= (matches.lengths > 1) | (may_stand_alone & is_long_enough)
            yield matches.take(kept), [*query.words[:place], near, *query.words[place + 1 :]]
