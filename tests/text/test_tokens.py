import random
import unicodedata
from itertools import pairwise

import numpy as np
import pytest

from ontolens.arrays.strings import keys_of
from ontolens.errors import LibraryError
from ontolens.store import text_blocks
from ontolens.text.batch import analyse
from ontolens.text.languages import LANGUAGES, language_for
from ontolens.text.phrase_keys import find_phrases, span_keys
from ontolens.text.tokens import Gap, case_of, gap_of, tokenise, words_of

PIECES = [
    *"aZ9_+#'’-.,(\" \t\n\xa0\u3000\u2028\x1c\xad\u200d\u0301\ufe0féßİﬂ½北京がｶﾞ한ก้й😀\ud800。，",
    *["l'", "qu’", "'s", "C++", "C#", "word", " ", " "],
]


def random_text(rng):
    return "".join(
        rng.choice(PIECES) if rng.random() < 0.85 else chr(rng.randrange(2, rng.choice([0x3000, 0x20000])))
        for _ in range(rng.randrange(40))
    )


@pytest.mark.parametrize("seed", range(10))
def test_a_batch_has_the_tokens_of_each_text(seed):
    rng = random.Random(seed)
    texts = [random_text(rng) for _ in range(300)]
    batch = analyse(texts)
    assert batch.words == sorted(set(batch.words))
    for text, start, end in zip(texts, batch.starts, batch.starts[1:], strict=False):
        tokens = tokenise(text)
        assert [batch.words[it] for it in batch.stream[start:end]] == [it.word for it in tokens], ascii(text)
        assert batch.cases[start:end].tolist() == [case_of(it.spelling) for it in tokens]
        between = [text[first.end : second.start] for first, second in pairwise(tokens)]
        gaps = [max(gap_of(it), Gap.LINE * ("\n" in it)) for it in between]
        assert batch.gaps[start + 1 : end].tolist() == gaps, ascii(text)


def test_cutting_text_into_blocks_changes_no_token(monkeypatch):
    monkeypatch.setattr(text_blocks, "BLOCK_CHARACTERS", 2)
    rng = random.Random(0)
    for text in (random_text(rng) for _ in range(2000)):
        blocks = text_blocks.split_blocks(text)
        assert "".join(blocks) == text
        assert [word for block in blocks for word in words_of(block)] == words_of(text), ascii(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("C++, C# and vitamin C", "c++ c# and vitamin c"),
        ("a+b issue#4 XR-200 snake_case", "a b issue 4 xr 200 snake case"),
        ("Café Hauptstraße Ørsted İzmir", "cafe hauptstrasse orsted izmir"),
        ("don’t O'Brien's l'homme", "dont obrien l homme"),
        ("work\ufb02ow co\xadoperate ＡＢＣ１", "workflow cooperate abc1"),
        ("在北京GDP ｶﾞス 한국", "在 北 京 gdp ガ ス 한 국"),
        ("Мой ёж", "мой еж"),
        ("😀 -- !!", ""),
    ],
)
def test_words_are_the_same_composed_or_decomposed(text, words):
    for form in ("NFC", "NFD"):
        assert words_of(unicodedata.normalize(form, text)) == words.split()


@pytest.mark.parametrize(
    ("code", "forms"),
    [
        ("en", "connect connected connections"),
        ("de", "Haus Häuser Hauses"),
        ("fr", "développé développer développement développées"),
        ("es", "información informaciones"),
        ("pt", "informação informações"),
        ("it", "città Città"),
        ("ru", "красный красная красной"),
        ("sv", "båt båten båtar"),
    ],
)
def test_forms_of_a_word_share_a_stem_despite_their_accents(code, forms):
    assert len(set(language_for(code).stems(words_of(forms)))) == 1


def test_every_listed_language_has_a_stemmer_and_others_are_refused():
    assert all(language_for(code).stem("x") for code in LANGUAGES)
    with pytest.raises(LibraryError, match="Choose from"):
        language_for("xx")


def test_phrases_are_found_wherever_a_scan_finds_them():
    rng = random.Random(0)
    word_keys = keys_of("abcd")
    phrases = list({tuple(rng.choices(range(4), k=rng.randint(1, 4))) for _ in range(30)})
    lengths = np.array([len(it) for it in phrases])
    keys, beginnings = span_keys(word_keys[np.concatenate(phrases)], lengths.cumsum() - lengths, lengths)
    stream, joins = rng.choices(range(4), k=500), [rng.random() < 0.9 for _ in range(500)]
    found = find_phrases(np.sort(keys), beginnings, word_keys, np.array(stream), np.array(joins))
    assert sorted(zip(found.starts, keys.argsort()[found.phrases], strict=True)) == [
        (start, number)
        for start in range(500)
        for number, it in enumerate(phrases)
        if tuple(stream[start : start + len(it)]) == it and all(joins[start + 1 : start + len(it)])
    ]
