"""The words by which a query can name a relation: "wrote" for "written by"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypedDict

from ontolens.ontology.model import Relation
from ontolens.text.dictionary import inflections
from ontolens.text.languages import Language
from ontolens.text.tokens import words_of

MIN_SHARED_ENDING = 5


class Table(TypedDict):
    phrases: dict[str, list[int]]
    """A name's stems, joined by spaces, and the relations that have it."""
    stems: dict[str, list[str]]
    """Each form of a name's word, and the stems in `phrases` that it can stand for."""


class RelationMention(NamedTuple):
    start: int
    end: int
    relations: frozenset[int]


def relation_name_table(relations: Sequence[Relation], language: Language) -> Table:
    phrases = defaultdict(set)
    used: set[str] = set()
    for number, relation in enumerate(relations):
        for words in map(words_of, relation.names):
            # "has genre" answers to "genre". A name with nothing else, such as "about", stands as it is.
            content = [word for word in words if word not in language.function_words] or words
            phrases[" ".join(language.stems(content))].add(number)
            used.update(content)
    stems = defaultdict(set)
    for word, forms in inflections(used, language).items():
        for form in forms:
            stems[language.stem(form)].add(language.stem(word))
    return {
        "phrases": {phrase: sorted(numbers) for phrase, numbers in phrases.items()},
        "stems": {form: sorted(meant) for form, meant in stems.items()},
    }


class RelationNames:
    def __init__(self, table: Table, language: Language) -> None:
        self._phrases = table["phrases"]
        self._stems = table["stems"]
        self._language = language
        self._beginnings = {
            " ".join(stems[:length])
            for stems in map(str.split, self._phrases)
            for length in range(1, len(stems))
        }

    def find(self, words: Sequence[str]) -> Iterator[RelationMention]:
        """Every run of words that names a relation."""
        meant = [self._meant(stem) for stem in self._language.stems(words)]
        for start in range(len(words)):
            phrases = meant[start]
            end = start + 1
            while phrases:
                if relations := frozenset(n for phrase in phrases for n in self._phrases.get(phrase, ())):
                    yield RelationMention(start, end, relations)
                while end < len(words) and words[end] in self._language.function_words:
                    end += 1
                following = meant[end] if end < len(words) else []
                phrases = [f"{it} {stem}" for it in phrases if it in self._beginnings for stem in following]
                end += 1

    def _meant(self, stem: str) -> list[str]:
        # A compound means what its last part does: a scriptwriter is a writer.
        for cut in (0, *range(4, len(stem) - MIN_SHARED_ENDING + 1)):
            if stem[cut:] in self._stems:
                return self._stems[stem[cut:]]
        return []
