"""The rankers on offer. Each is the function `rank` of a module that is imported when first used."""

from importlib import import_module
from typing import NamedTuple

from ontolens.errors import QueryError
from ontolens.ranking.protocol import Ranker


class RankerInfo(NamedTuple):
    name: str
    title: str
    summary: str


RANKERS = (
    RankerInfo("auto", "Auto", "Weighs the ontology, concepts and words by what the query says."),
    RankerInfo("scrd", "SCRD", "The paper's method: relevance in groups, ordered by importance."),
    RankerInfo("scrd-relevance", "SCRD relevance", "The paper's relevance, without importance."),
    RankerInfo("concept", "Concepts", "The concepts in common with the query, without their relations."),
    RankerInfo("bm25", "BM25", "Keyword search."),
    RankerInfo("tfidf", "TF-IDF", "Keyword search by the cosine of word vectors."),
    RankerInfo("lsa", "LSA", "Search by topics found in the library's own text."),
    RankerInfo("word2vec", "Word2Vec", "Search by word vectors trained on the library's own text."),
    RankerInfo("doc2vec", "Doc2Vec", "Search by document vectors trained on the library's own text."),
    RankerInfo("bert", "BERT", "Search by meaning, with a pretrained model."),
    RankerInfo("bert-rerank", "BERT reranked", "BERT's leading results, read again with the query. Slow."),
)


def ranker_named(name: str) -> Ranker:
    names = [info.name for info in RANKERS]
    if name not in names:
        raise QueryError(f'There is no ranker called "{name}". Choose from {", ".join(names)}.')
    ranker: Ranker = import_module(f"ontolens.ranking.rankers.{name.replace('-', '_')}").rank
    return ranker
