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
    RankerInfo("bert", "BERT", "Search by meaning, with a pretrained model."),
)


def ranker_named(name: str) -> Ranker:
    names = [info.name for info in RANKERS]
    if name not in names:
        raise QueryError(f'There is no ranker called "{name}". Choose from {", ".join(names)}.')
    ranker: Ranker = import_module(f"ontolens.ranking.rankers.{name.replace('-', '_')}").rank
    return ranker
