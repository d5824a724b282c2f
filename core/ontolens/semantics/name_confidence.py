"""Tells a name in a query from the same words in their everyday use."""

from collections.abc import Sequence
from typing import NamedTuple

from ontolens.arrays.ops import intersect
from ontolens.ontology.compiled import CompiledOntology
from ontolens.ontology.name_traits import Trait, has_capital
from ontolens.ontology.relation_names import RelationMention
from ontolens.semantics.query_text import QueryText
from ontolens.store.collection import Collection
from ontolens.store.terms import TextTerm, word_key
from ontolens.text.batch import TokenBatch
from ontolens.text.tokens import Case, Gap, is_unspaced

ASKED_OF = 0.65  # the least confidence in the name in "the director of frank"
SHARED_WITH_A_NOUN = 0.92
USUAL_SHARE = 0.2  # words that name the concept in this share of their documents are taken to name it
SURNAME_SHARE = 0.35
_CAPITALS = Trait.PROPER | Trait.ACRONYM


class Sense(NamedTuple):
    """One concept that a span could name."""

    concept: int
    traits: int
    is_exact: bool
    is_cased: bool
    degree: int

    def has(self, trait: Trait) -> bool:
        return bool(self.traits & trait._value_)

    @property
    def needs_capitals(self) -> bool:
        return self.has(_CAPITALS)

    @property
    def is_noun(self) -> bool:
        """Whether its words name it whatever their case."""
        return not self.needs_capitals and not self.has(Trait.SLIGHT)


class NameJudge:
    def __init__(
        self,
        query: QueryText,
        tokens: TokenBatch,
        relations: Sequence[RelationMention],
        ontology: CompiledOntology,
        documents: Collection,
    ) -> None:
        self._query, self._documents = query, documents
        self._graph, self._lexicon = ontology.graph, ontology.lexicon
        self._relation_ends = {it.end for it in relations}
        self._named_starts = {it.start for it in relations}
        self._in_long_names: set[int] = set()
        opens_sentence = tokens.gaps >= Gap.SENTENCE
        opens_sentence[:1] = True
        # A capital that opens a sentence, or a query with no small words, says nothing about names.
        self._stands_out = ((has_capital(tokens) & ~opens_sentence) | (tokens.cases == Case.UPPER)).tolist()
        self._case_counts = any(self._stands_out) and bool((tokens.cases == Case.LOWER).any())

    def note(self, start: int, end: int) -> None:
        """Every span that could be a name is noted before any is judged."""
        self._named_starts.add(start)
        self._in_long_names.update(range(start, end) if end - start > 1 else ())

    def confidence(self, start: int, words: list[str], sense: Sense, *, is_also_a_noun: bool) -> float:
        """From 0 to 1."""
        end = start + len(words)
        if sense.needs_capitals and self._is_in_a_strangers_name(start, end):
            return 0.0
        confidence = self._by_spelling(start, words, sense)
        if sense.has(Trait.SURNAME):
            return confidence
        is_asked_of, is_described = self.follows_a_relation(start), self._graph.is_described[sense.concept]
        if is_asked_of and is_described and sense.is_exact and any(self._query.is_content[start:end]):
            confidence = max(confidence, ASKED_OF)
        if is_also_a_noun and not self.is_marked(start, end, sense) and (is_asked_of or not is_described):
            confidence = max(confidence, SHARED_WITH_A_NOUN)
        return confidence

    def follows_a_relation(self, start: int) -> bool:
        return not self._relation_ends.isdisjoint((start - 1, start))

    def _by_spelling(self, start: int, words: list[str], sense: Sense) -> float:
        needs_capitals = sense.needs_capitals
        is_slight, is_surname = sense.has(Trait.SLIGHT), sense.has(Trait.SURNAME)
        if len(words) == len(self._query.words) and sense.is_exact and not is_surname:
            return 1.0
        if needs_capitals and not sense.is_exact and (is_surname or is_slight):
            return 0.0
        is_marked = self.is_marked(start, start + len(words), sense) and words != ["i"]
        if needs_capitals and is_marked:
            return 1.0
        if is_slight and len(words) < 3:
            return 0.0
        is_everyday = is_slight or is_surname or sense.has(Trait.ORDINARY)
        if not is_slight and (not needs_capitals or not is_everyday or all(map(is_unspaced, words))):
            return 1.0
        if len(words) == 1 and sense.has(Trait.ORDINARY) and self._modifies_next_word(start):
            return 0.0
        if is_surname and sense.has(Trait.ORDINARY):  # a word that few documents have is still a word
            return min(self._share(words, sense.concept, doubt=5) / SURNAME_SHARE, 1.0)
        is_wrong_case = self._case_counts and not sense.is_cased
        return min(self._share(words, sense.concept) / (USUAL_SHARE * (1 + is_wrong_case)), 1.0)

    def _modifies_next_word(self, place: int) -> bool:
        """In "big storm" the first word is no name, though in "big movie" it may be."""
        after = place + 1
        return any(self._query.is_content[after : after + 1]) and after not in self._named_starts

    def is_marked(self, start: int, end: int, sense: Sense) -> bool:
        """Whether it was typed with the capitals of a name, where capitals mean something."""
        return self._case_counts and sense.is_cased and any(self._stands_out[start:end])

    def _is_in_a_strangers_name(self, start: int, end: int) -> bool:
        """The ontology may lack Jo Smith, and then neither of her names is evidence for anything else."""
        query = self._query

        def is_loose(place: int) -> bool:
            return (
                0 <= place < len(query.words) and query.is_content[place] and place not in self._in_long_names
            )

        if end - start > 1:
            return False
        before = start - 1 - (start > 1 and len(query.words[start - 1]) == 1)  # past an initial
        if is_loose(before) and self._lexicon.is_given_name(query.words[before]):
            return True
        return (
            is_loose(end)
            and query.words[end] not in self._lexicon.words
            and self._lexicon.is_given_name(query.words[start])
        )

    def _share(self, words: list[str], concept: int, doubt: float = 0) -> float:
        """Of the documents with these words, the share that hold the concept. Unseen words count as names."""
        term = (
            TextTerm("", phrases=(tuple(words),)) if len(words) > 1 else TextTerm("", (word_key(words[0]),))
        )
        with_words = self._documents.postings(term).rows
        with_both = intersect(with_words, self._documents.concept_postings(concept).rows)
        return (len(with_both) + 0.5) / (len(with_words) + 0.5 + doubt)
