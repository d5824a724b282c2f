"""What depends on a library's language: stems, the forms that names are matched in, and function words."""

import re
import threading
from collections.abc import Sequence
from functools import cache

import Stemmer

from ontolens.errors import LibraryError
from ontolens.text.function_words import FUNCTION_WORDS

LANGUAGES = {
    "ar": "Arabic", "ca": "Catalan", "da": "Danish", "de": "German", "el": "Greek", "en": "English",
    "es": "Spanish", "fi": "Finnish", "fr": "French", "hi": "Hindi", "hu": "Hungarian", "id": "Indonesian",
    "it": "Italian", "ja": "Japanese", "lt": "Lithuanian", "nl": "Dutch", "no": "Norwegian",
    "pt": "Portuguese", "ro": "Romanian", "ru": "Russian", "sv": "Swedish", "tr": "Turkish", "zh": "Chinese",
}  # fmt: skip
_UNINFLECTED = {"ja", "zh"}  # the Latin-script words in such text are mostly English
# Words are indexed without accents, and the stemmers know these common endings only with them.
_ACCENTED_ENDINGS = {
    "fr": {"ee": "ée", "ees": "ées"},
    "pt": {"acao": "ação", "acoes": "ações"},
}

_PLURAL = re.compile(r"(?<=..)(?:(?P<y>ies?|(?<![aeiou])y)|(?<=[sxz])es?|(?<=[cs]h)es?|(?<=..[^sui])s)$")
_IRREGULAR_PLURALS = {
    "men": "man", "women": "woman", "children": "child", "mice": "mouse", "feet": "foot", "teeth": "tooth",
    "geese": "goose", "leaves": "leaf", "knives": "knife", "wolves": "wolf", "calves": "calf",
}  # fmt: skip


class Language:
    """Safe to share between threads."""

    def __init__(self, code: str) -> None:
        if code not in LANGUAGES:
            raise LibraryError(f'"{code}" is not a known language. Choose from {", ".join(LANGUAGES)}.')
        self.code = code
        self.grammar = "en" if code in _UNINFLECTED else code
        self.function_words = frozenset(FUNCTION_WORDS.get(self.grammar, "").split())
        self._stemmer = Stemmer.Stemmer(LANGUAGES[self.grammar].lower(), 0)
        self._stemming = threading.Lock()

    def stems(self, words: Sequence[str]) -> list[str]:
        for bare, accented in _ACCENTED_ENDINGS.get(self.code, {}).items():
            words = [it.removesuffix(bare) + accented if it.endswith(bare) else it for it in words]
        with self._stemming:
            stems: list[str] = self._stemmer.stemWords(words)
        return stems

    def stem(self, word: str) -> str:
        return self.stems([word])[0]

    def name_forms(self, words: Sequence[str]) -> list[str]:
        """Forms that a singular shares with its plural. A stem would also join "organ" to "organism"."""
        if self.grammar != "en":
            return self.stems(words)
        regular = [_IRREGULAR_PLURALS.get(word, word) for word in words]
        return [_PLURAL.sub(_shared_ending, word) if word[-1] in "esy" else word for word in regular]


def _shared_ending(ending: re.Match[str]) -> str:
    return "ie" if ending["y"] else ""


@cache
def language_for(code: str) -> Language:
    return Language(code)
