import random
from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from ontolens.models.passages import split_passages
from ontolens.models.shelf import Shelf
from ontolens.models.vectors import Chunk, VectorIndex, save_chunks, unit
from ontolens.progress import UNWATCHED


def collection(fingerprints, live):
    return SimpleNamespace(fingerprints=np.array(fingerprints), live=np.array(live), count=sum(live))


@pytest.mark.parametrize("seed", range(5))
def test_stored_vectors_give_the_plain_cosines_before_and_after_tidying(tmp_path, seed):
    chance = np.random.default_rng(seed)
    shelf = Shelf(tmp_path / "models", "kind")
    passages = {key: unit(chance.normal(size=(chance.integers(1, 4), 384))) for key in range(60)}
    with shelf.locked(UNWATCHED):
        for keys in np.array_split(chance.permutation(60), 4):
            vectors = np.concatenate([passages[key] for key in keys])
            counts = np.array([len(passages[key]) for key in keys])
            save_chunks(shelf, "f", [Chunk.of_passages(keys, counts, vectors, np.zeros((len(vectors), 2)))])
    keys, live = chance.integers(0, 80, 50).tolist(), (chance.random(50) < 0.8).tolist()
    query = unit(chance.normal(size=384))
    stored = [is_live and key in passages for key, is_live in zip(keys, live, strict=True)]
    plain = [(passages[key] @ query).max() if has else 0 for key, has in zip(keys, stored, strict=True)]

    for files in (4, 1):
        index = VectorIndex(shelf, "f", collection(keys, live))
        assert len(shelf.names()) == files
        assert index.has_vector.tolist() == stored
        assert np.allclose(index.similarities(query), plain, atol=0.003)
        row = stored.index(True)
        assert np.allclose(
            index.vectors(np.array([row]))[0], unit(passages[keys[row]].sum(axis=0)), atol=0.003
        )
        index.tidy()
    kept = {key for key, has in zip(keys, stored, strict=True) if has}
    assert set(shelf.open(*shelf.names()).arrays["fingerprints"].tolist()) == kept


def count(text):
    return sum(-(-len(word) // 4) for word in text.split())


@pytest.mark.parametrize("seed", range(20))
def test_passages_cover_the_text_and_fit(seed):
    chance = random.Random(seed)
    pieces = ["word ", "a ", "end. ", "\n\n", "。", "x" * 500, " " * 900]
    text = "".join(chance.choices(pieces, [200, 50, 10, 3, 2, 1, 1], k=chance.randint(0, 2000)))
    spans = split_passages(text, count, 100)
    assert "".join(text[start:end] for start, end in spans) == text
    assert all(first[0] < second[0] for first, second in pairwise(spans))
    assert max(count(text[start:end]) for start, end in spans) <= 100


def test_a_paragraph_is_not_joined_to_the_end_of_a_long_one():
    text = "Some more text. " * 27 + "\n\nLast one."
    start, end = split_passages(text, count, 100)[-1]
    assert text[start:end] == "Last one."
