"""What a name's spelling says about how safely it can be recognised in text."""

from collections.abc import Callable
from enum import IntFlag

import numpy as np

from ontolens.arrays.ops import Ints, Mask, offsets_of
from ontolens.ontology.model import Ontology
from ontolens.text.batch import TokenBatch
from ontolens.text.dictionary import is_ordinary
from ontolens.text.languages import Language
from ontolens.text.tokens import Case, Gap

PERSONAL_SHARE = 0.8  # of a class's names, shaped like "Meg Ryan", for it to be a class of people
MAX_ACRONYM_LETTERS = 5


class Trait(IntFlag):
    PROPER = 1  # an individual's name, with capitals
    ACRONYM = 2
    ORDINARY = 4  # all its words are also everyday words
    SLIGHT = 8  # only function words, single letters and small numbers
    PUNCTUATED = 16
    SURNAME = 32  # the last word of a longer name
    HAS_SURNAME = 64
    MANY_WORDS = 128  # more than one that isn't slight


class Spellings:
    """Judges spans of a batch of names."""

    def __init__(self, tokens: TokenBatch, language: Language) -> None:
        def by_token(holds: Callable[[str], bool]) -> Mask:
            return np.fromiter(map(holds, tokens.words), np.bool_)[tokens.stream]

        self._tokens = tokens
        self.capitals = counted_capitals(tokens, language)
        self._is_article = by_token(lambda word: word == "the")
        self._is_short = by_token(lambda word: len(word) <= MAX_ACRONYM_LETTERS and word.isalpha())
        self._is_ordinary = by_token(lambda word: word.isdigit() or is_ordinary(word, language))
        self._is_slight = by_token(
            lambda word: (
                word in language.function_words or (word.isascii() and len(word) <= 1 + word.isdigit())
            )
        )

    def traits(self, starts: Ints, lengths: Ints, is_individual: Mask) -> Ints:
        tokens, ends = self._tokens, starts + lengths
        conditions = {
            Trait.PROPER: is_individual & (count_in(has_capital(tokens), starts, ends) > 0),
            Trait.ACRONYM: (lengths == 1) & self._is_short[starts] & (tokens.cases[starts] == Case.UPPER),
            Trait.ORDINARY: count_in(self._is_ordinary, starts, ends) == lengths,
            Trait.SLIGHT: count_in(self._is_slight, starts, ends) == lengths,
            Trait.MANY_WORDS: count_in(~self._is_slight, starts, ends) > 1,
            Trait.PUNCTUATED: count_in(tokens.gaps >= Gap.PUNCTUATION, starts + 1, ends) > 0,
        }
        traits = np.zeros(len(starts), np.uint8)
        for trait, holds in conditions.items():
            traits[holds] |= trait.value
        return traits

    def with_spare_article(self, starts: Ints, traits: Ints) -> Ints:
        """The names that are still themselves without their opening "The"."""
        needed = (Trait.PROPER | Trait.MANY_WORDS).value
        spare: Ints = (self._is_article[starts] & (traits & needed == needed)).nonzero()[0]
        return spare

    def surname_bearers(
        self, starts: Ints, lengths: Ints, traits: Ints, concepts: Ints, ontology: Ontology
    ) -> Ints:
        """The names whose last word can stand for them: "Hanks" and "Gump", but not Toy "Story"."""
        lasts = starts + lengths - 1
        is_shaped = (traits & Trait.PROPER.value > 0) & (lengths >= 2) & (lengths <= 4)
        is_shaped &= self.capitals[starts] & self.capitals[lasts]
        is_shaped &= count_in(self.capitals, starts, lasts + 1) >= lengths - (lengths > 2)
        classes = np.full(len(ontology.iris), len(ontology.iris))  # those with none share one
        classes[ontology.parents[:, 0]] = ontology.parents[:, 1]
        is_counted = traits & Trait.PROPER.value > 0
        shaped, counted = (
            np.bincount(classes[concepts], it)[classes[concepts]] for it in (is_shaped, is_counted)
        )
        is_personal = shaped >= PERSONAL_SHARE * counted
        bearers: Ints = (is_shaped & (is_personal | ~self._is_ordinary[lasts])).nonzero()[0]
        return bearers


def has_capital(tokens: TokenBatch) -> Mask:
    is_capital: Mask = (tokens.cases == Case.CAPITALISED) | (tokens.cases == Case.UPPER)
    return is_capital


def is_content(tokens: TokenBatch, language: Language) -> Mask:
    return np.array([word not in language.function_words for word in tokens.words], np.bool_)[tokens.stream]


def counted_capitals(tokens: TokenBatch, language: Language) -> Mask:
    """Capitals on "The" and "Of" vary between writers."""
    return has_capital(tokens) & is_content(tokens, language)


def count_in(flags: Mask, starts: Ints, ends: Ints) -> Ints:
    running = offsets_of(flags)
    return running[ends] - running[starts]
