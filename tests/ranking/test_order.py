import random
from itertools import combinations, pairwise

import numpy as np
import pytest

from ontolens.ranking.grouping import group_numbers
from ontolens.ranking.order import GROUPED
from tests.semantics.oracle import World
from tests.semantics.worlds import NAMES, SEEDS, Engine, ontology_of


def random_scores(seed):
    chance = random.Random(seed)
    values = [1 - chance.random() * chance.choice([0.1, 0.3, 1]) for _ in range(chance.randint(1, 9))]
    return np.sort(chance.choices(values, k=chance.randint(1, 20)))[::-1]


def partitions(scores, k):
    """Every way to cut the scores into k runs without splitting a tie."""
    gaps = [place for place in range(1, len(scores)) if scores[place] != scores[place - 1]]
    return [np.split(scores, cuts) for cuts in combinations(gaps, k - 1)]


def cost(groups):
    return sum(group.var() * len(group) for group in groups)


def grouped(scores, k):
    numbers = group_numbers(scores, k)
    assert numbers.tolist() == sorted(numbers)
    return [scores[numbers == number] for number in range(numbers[-1] + 1)]


@pytest.mark.parametrize("seed", SEEDS)
def test_groups_are_the_k_means_optimum_and_keep_ties_together(seed):
    scores = random_scores(seed)
    distinct = len(set(scores))
    for k in range(1, distinct + 3):
        groups = grouped(scores, k)
        assert len(groups) == min(k, distinct)
        assert cost(groups) == pytest.approx(min(map(cost, partitions(scores, len(groups)))), abs=1e-12)
        assert all(upper[-1] > lower[0] for upper, lower in pairwise(groups))


@pytest.mark.parametrize("seed", SEEDS)
def test_by_default_k_is_the_least_at_which_no_group_spans_over_5_percent(seed):
    scores = random_scores(seed)
    optima = (min(partitions(scores, k), key=cost) for k in range(1, len(scores) + 1))
    expected = next(it for it in optima if max(map(np.ptp, it)) <= 0.05 * scores[0])
    assert list(map(len, grouped(scores, None))) == list(map(len, expected))


def test_no_scores_make_no_groups():
    assert not len(group_numbers(np.zeros(0), None))


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    """Enough documents for the fast way of finding the best, and many of them tied."""
    chance = random.Random(0)
    world = World(NAMES, frozenset((a, "meets", b) for a, b in pairwise(NAMES)))
    documents = [chance.choices(NAMES, k=chance.randint(1, 5)) for _ in range(1800)]
    references = [chance.choice([0, 0, 1, 2, 5]) for _ in documents]
    return Engine(tmp_path_factory.mktemp("order"), ontology_of(world), documents, references)


@pytest.mark.parametrize("groups", [None, 1, 3])
def test_groups_go_by_relevance_and_their_members_by_importance(engine, groups):
    result = engine.search("Balko Dunix", "scrd", groups=groups)
    plain = engine.search("Balko Dunix", "scrd-relevance").hits
    relevance = {hit.id: round(hit.relevance, 9) for hit in plain}
    assert list(relevance) == sorted(relevance, key=lambda it: (-relevance[it], it))
    leading = [hit for hit in result.hits if hit.group]
    assert {hit.id for hit in leading} == {
        it for it in relevance if relevance[it] >= relevance[plain[GROUPED - 1].id]
    }
    assert leading == sorted(leading, key=lambda it: (it.group, -it.importance, -relevance[it.id], it.id))
    assert [hit.id for hit in result.hits[len(leading) :]] == list(relevance)[len(leading) :] != []
    members = [[relevance[hit.id] for hit in leading if hit.group == n + 1] for n in range(result.groups)]
    assert all(min(upper) > max(lower) for upper, lower in pairwise(members))
    assert len(members) == groups or (
        groups is None and max(map(np.ptp, members)) <= 0.05 * plain[0].relevance
    )
    places = {hit.id: hit.rank for hit in plain}
    assert all(hit.moved == places[hit.id] - hit.rank for hit in result.hits)
    assert all(hit.importance == len(hit.references) / 5 for hit in result.hits)
    assert any(hit.moved for hit in leading)


@pytest.mark.parametrize("ranker", ["auto", "scrd", "scrd-relevance", "concept", "bm25"])
def test_every_page_is_a_slice_of_one_order(engine, ranker):
    def page(top, offset=0):
        hits = engine.search("Balko Dunix", ranker, top=top, offset=offset).hits
        return [(hit.id, hit.rank, hit.group) for hit in hits]

    whole = page(2000)
    assert len(whole) > 2 * GROUPED
    for top, offset in [(10, 0), (100, 0), (10, 10), (30, GROUPED - 10), (10, 2 * GROUPED), (0, 0)]:
        assert page(top, offset) == whole[offset : offset + top]
