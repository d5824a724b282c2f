import json
import math
from importlib.resources import files
from itertools import product
from pathlib import Path

import pytest

from ontolens import Library
from ontolens.explanation import Operator
from ontolens.ranking.registry import RANKERS
from tests.semantics.worlds import SEEDS, STYLES, Engine, ontology_of, random_case

DEMO = Path(str(files("ontolens_resources"))) / "demo"
EXAMPLES = [it["query"] for it in json.loads((DEMO / "demo.json").read_bytes())["examples"]]
NEEDS_NO_DOWNLOAD = [it.name for it in RANKERS if not it.name.startswith("bert")]


def recombined(explanation):
    """From the leaves alone. Each level on the way must state what is found for it."""
    parts = list(map(recombined, explanation.children))
    match explanation.operator:
        case Operator.SUM:
            value = math.fsum(parts)
        case Operator.PRODUCT:
            value = math.prod(parts)
        case Operator.RATIO:
            value = parts[0] / parts[1] if parts[1] else 0
        case _:
            assert not parts
            value = explanation.value
    assert explanation.label
    assert math.isclose(value, explanation.value, rel_tol=1e-5, abs_tol=1e-9), explanation
    return value


def check(hits):
    for hit in hits:
        assert recombined(hit.explanation) == pytest.approx(hit.relevance, rel=1e-5)
        if hit.importance is not None:
            assert recombined(hit.importance_explanation) == pytest.approx(hit.importance)
    return len(hits)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    sources = [DEMO / "films.ttl"], [DEMO / "Catalogue", DEMO / "Notes"], [DEMO / "Commentaries.jsonl"]
    with Library.create(tmp_path_factory.mktemp("demo"), *sources, embeddings=False) as library:
        yield library


@pytest.mark.parametrize("ranker", NEEDS_NO_DOWNLOAD)
def test_explanations_recombine_on_the_demo(demo, ranker):
    queries = [*EXAMPLES, "Tom Hanks", "comedy", '"Tom Hanks" -comedy', "shark* OR whale", "Tom Hanks island"]
    assert sum(check(demo.search(query, ranker=ranker, top=30).hits) for query in queries) > len(queries)


@pytest.mark.parametrize(("style", "seed"), list(product(STYLES, SEEDS[::3])))
def test_explanations_recombine_on_random_graphs(tmp_path, style, seed):
    world, documents, query = random_case(seed, style)
    engine = Engine(tmp_path, ontology_of(world), documents, references=range(len(documents)))
    for ranker, words in product(["auto", "scrd", "concept", "bm25"], [query, query[:1], [*query, "meets"]]):
        check(engine.search(", ".join(words), ranker).hits)
