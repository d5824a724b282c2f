"""A query's words, and which of them say what is wanted."""

import re

from ontolens.text.languages import Language
from ontolens.text.tokens import tokenise, words_of

# The ways in which people open a request. They say nothing about its subject.
_REQUEST = re.compile(
    r"(?:(?:please|can you|could you|would you|do you have|help me|(?:i am |im )?looking for|search for"
    r"|i (?:want|need|would like)(?: to (?:see|find|know))?|id like|(?:show|find|give|tell|get) me"
    r"|(?:show|find|list|name)(?= (?:a|an|all|any|some|the) )|a list of) )+"
)
_PEER_WORDS = frozenset(["same", "other", "else", "more", "also", "share", "shares", "shared", "sharing"])


class QueryText:
    def __init__(self, text: str, language: Language) -> None:
        self.text, self.language = text, language
        self.tokens = tokenise(text)
        self.words = [token.word for token in self.tokens]
        request = _REQUEST.match(" ".join(self.words)) if language.grammar == "en" else None
        self.opening = request[0].count(" ") if request else 0
        """The number of words, such as "show me", before the query proper."""
        self.is_content = [
            place >= self.opening and word not in language.function_words
            for place, word in enumerate(self.words)
        ]

    @property
    def asks_for_peers(self) -> bool:
        """As in "the same director as X" and "what else", which want other things like the one named."""
        return not _PEER_WORDS.isdisjoint(self.words)

    def between(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def spans_of(self, phrase: str) -> list[tuple[int, int]]:
        words = words_of(phrase)
        starts = range(len(self.words) if words else 0)
        return [(at, at + len(words)) for at in starts if self.words[at : at + len(words)] == words]
