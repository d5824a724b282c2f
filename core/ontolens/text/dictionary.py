"""What a dictionary knows of words. It is slow to load, so only indexing asks."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import cache

from ontolens.text.languages import Language
from ontolens.text.tokens import fold


@cache
def _lemmas(language: Language) -> Mapping[str, str]:
    from simplemma.strategies.dictionaries import DefaultDictionaryFactory

    return DefaultDictionaryFactory().get_dictionary({"no": "nb"}.get(language.grammar, language.grammar))


def is_ordinary(word: str, language: Language) -> bool:
    """Whether it is written in lower case, as "heat" is and "Spielberg" is not."""
    return word in _lemmas(language)


def inflections(words: Collection[str], language: Language) -> dict[str, set[str]]:
    """For each word, all the forms of its lemma: "written" gives "write", "wrote" and the rest."""
    lemmas = _lemmas(language)
    wanted = {word: lemmas.get(word, word) for word in words}
    needed = set(wanted.values())
    forms = defaultdict(set)
    for form, lemma in lemmas.items():
        if lemma in needed:
            forms[lemma].add(fold(form))
    return {word: forms[lemma] | {word, fold(lemma)} for word, lemma in wanted.items()}
