"""The three ways of learning a vector for each stem. They run in a child process, with fixed seeds."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ontolens.arrays.ops import Floats
from ontolens.models.stems import Texts
from ontolens.models.vectors import unit
from ontolens.processes.child import send
from ontolens.progress import Progress

LSA_DIMENSIONS = 256
DIMENSIONS = 192
_GENSIM = {"vector_size": DIMENSIONS, "min_count": 1, "alpha": 0.05, "workers": 1, "seed": 1}
_FEWEST_EPOCHS, _MOST_EPOCHS = 3, 30
_NEVER_THINNED = 50  # occurrences, up to which a stem is not sampled down, however small the library
_NEGLIGIBLE = 1e-9  # a share of the greatest variance


def lsa(texts: Texts, idf: Floats) -> Floats:
    """The leading right singular vectors of the TF-IDF matrix."""
    from sklearn.utils.extmath import randomized_svd

    weights = texts.tf_idf(idf)
    _, values, axes = randomized_svd(weights, min(LSA_DIMENSIONS, *weights.shape), n_iter=4, random_state=0)
    vectors: Floats = axes[values > values[0] * 1e-4].T
    return vectors


def word2vec(texts: Texts, idf: Floats) -> Floats:
    """Skip-gram. A stem's input and output vectors are added, which ranks better than either."""
    from gensim.models import Word2Vec

    settings = _gensim_settings(texts, "word2vec", tokens=4_000_000, sample=1e-4)
    model = Word2Vec(_sentences(texts), sg=1, window=10, negative=3, **settings)
    order = np.argsort(list(map(int, model.wv.index_to_key)))
    weights = texts.tf_idf(idf)
    if not _is_large(texts):  # too few documents to tell words apart, so that a word would miss its own
        return _by_documents(weights @ model.wv.vectors[order], texts, idf)
    vectors = (model.wv.vectors + model.syn1neg)[order]
    return _evened(unit(vectors - np.average(vectors, axis=0, weights=weights.sum(axis=0))), texts, idf)


def doc2vec(texts: Texts, idf: Floats) -> Floats:
    """PV-DBOW. A stem stands for the trained vectors of the documents that have it.

    gensim's own inference is a random walk, which gives another answer each time and is poor on a few words.
    """
    from gensim.models.doc2vec import Doc2Vec, TaggedDocument

    tagged = [TaggedDocument(words, [number]) for number, words in enumerate(_sentences(texts))]
    settings = _gensim_settings(texts, "doc2vec", tokens=10_000_000, sample=1e-3)
    documents = Doc2Vec(tagged, dm=0, negative=5, **settings).dv.vectors
    if _is_large(texts):
        documents -= documents.mean(axis=0)
    return _by_documents(documents, texts, idf)


class Method(NamedTuple):
    fit: Callable[[Texts, Floats], Floats]
    stage: str


METHODS = {
    "lsa": Method(lsa, "Finding the library's topics"),
    "word2vec": Method(word2vec, "Training word vectors"),
    "doc2vec": Method(doc2vec, "Training document vectors"),
}


def _is_large(texts: Texts) -> bool:
    """The mean of a few documents is their subject, and not a bias to be taken away."""
    return len(texts.offsets) > DIMENSIONS


def _by_documents(documents: Floats, texts: Texts, idf: Floats) -> Floats:
    """Each stem's vector, from those of the documents that have it."""
    return _evened(unit(texts.tf_idf(idf).T @ unit(documents)), texts, idf)


def _evened(vectors: Floats, texts: Texts, idf: Floats) -> Floats:
    """Damps the directions that all documents share, which would otherwise make them all alike."""
    documents = unit(texts.tf_idf(idf) @ vectors).astype(np.float64)
    variances, axes = np.linalg.eigh(documents.T @ documents)
    is_used = variances > variances[-1] * _NEGLIGIBLE
    evened: Floats = vectors @ (axes[:, is_used] / variances[is_used] ** (0.25 if _is_large(texts) else 0.5))
    return evened / float(np.abs(evened).max())


def _sentences(texts: Texts) -> list[list[str]]:
    names = np.array(list(map(str, range(texts.stems))), object)
    return [names[stems].tolist() for stems in np.split(texts.stream, texts.offsets[1:-1])]


def _gensim_settings(texts: Texts, kind: str, tokens: int, sample: float) -> dict[str, Any]:
    """A small library is read more often, so that training sees about so many tokens."""
    from gensim.models.callbacks import CallbackAny2Vec

    epochs = min(max(tokens // len(texts.stream), _FEWEST_EPOCHS), _MOST_EPOCHS)
    finished = iter(range(1, epochs + 1))
    reporter = CallbackAny2Vec()
    reporter.on_epoch_end = lambda _: send(Progress(METHODS[kind].stage, next(finished), epochs))
    threshold = max(sample * len(texts.stream), _NEVER_THINNED)
    return _GENSIM | {"epochs": epochs, "sample": threshold, "callbacks": [reporter]}
