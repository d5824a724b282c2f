"""Real text, and a seeded generator that makes more of it."""

import gzip
import json
import random
import re

_SENTENCE_GAP = re.compile(r"(?<=[.!?]) +")
_SYLLABLES = [first + vowel for first in "bdfghklmnprstvz" for vowel in "aeiou"]


def corpus_texts(data, collection):
    with gzip.open(data / collection / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]


def invented_word(number):
    """A different word for each number, longer for a greater one."""
    word = ""
    while True:
        number, syllable = divmod(number, len(_SYLLABLES))
        word += _SYLLABLES[syllable]
        if not number:
            return word


class Writer:
    """Splices runs of sentences from reviews and abstracts. New words keep the vocabulary growing."""

    def __init__(self, data, seed):
        self.random = random.Random(seed)
        self._sources = [
            [_SENTENCE_GAP.split(text) for text in corpus_texts(data, collection) if text]
            for collection in ("film-reviews", "films-all")
        ]

    def paragraph(self):
        sentences = self.random.choice(self.random.choice(self._sources))
        first = self.random.randrange(len(sentences))
        run = sentences[first : first + self.random.randint(2, 8)]
        if self.random.random() < 0.4:
            run.append(f"{invented_word(int(10 ** self.random.uniform(3, 8))).title()}.")
        return " ".join(" ".join(run).split())

    def paragraphs(self, typical):
        """Their number is log-normal, as the sizes of files are."""
        return [self.paragraph() for _ in range(1 + int(typical * self.random.lognormvariate(0, 0.8)))]
