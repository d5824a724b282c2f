import random
from itertools import permutations
from math import log2
from statistics import fmean

import ir_measures
import pytest
from scipy.stats import ttest_rel

from ontolens import Monitor, SearchOptions
from ontolens.errors import CancelledError, LibraryError, QueryError
from ontolens.evaluation import (
    JudgedQuery,
    Measure,
    evaluate,
    match_judgments,
    rank_errors,
    sweep_delta,
    write_runs,
)
from ontolens.evaluation.comparison import compare
from ontolens.evaluation.experiments import rank_error
from ontolens.query.parsing import MAX_QUERY_CHARACTERS
from tests.libraries import FLEET, build, json_lines


def judged(library, grades_by_text):
    numbered = dict(enumerate(grades_by_text.items()))
    return match_judgments(
        library, {str(n): it[0] for n, it in numbered.items()}, {str(n): it[1] for n, it in numbered.items()}
    )


def test_measures_equal_their_definitions(cargo):
    judgments = judged(cargo, {"copper": {"1": 2, "2": -2, "3": 1, "gone": 1}})
    scores = evaluate(cargo, judgments, ["bm25"], cutoff=2)["bm25"]
    assert dict(scores.means) == pytest.approx(
        {
            Measure.NDCG: (2 + 1 / log2(4)) / (2 + 1 / log2(3) + 1 / log2(4)),
            Measure.MAP: (1 + 2 / 3) / 3,
            Measure.PRECISION: 1 / 2,
            Measure.RECALL: 1 / 3,
            Measure.F: 2 / 5,
        }
    )
    assert scores.curve[:7] == pytest.approx([1] * 4 + [2 / 3] * 3)
    assert scores.curve[8:] == (0, 0, 0)


def test_a_query_with_no_hits_counts_as_zero_and_a_refused_one_is_reported(cargo):
    texts = ["x" * (MAX_QUERY_CHARACTERS + 1), "", "zebra", "timber -timber"]
    evaluation = evaluate(cargo, judged(cargo, {it: {"4": 1} for it in texts}), ["bm25"])
    assert evaluation["bm25"].per_query[Measure.NDCG] == (0, 0, 0, 1)
    assert evaluation["bm25"].means[Measure.MAP] == 0.25
    (warning,) = evaluation.warnings()
    assert "longer than the limit" in warning


def test_a_ranker_that_finds_nothing_at_all_scores_zero(cargo):
    scores = evaluate(cargo, judged(cargo, {"zebra": {"4": 1}}), ["bm25"])["bm25"]
    assert {*scores.means.values(), *scores.curve} == {0}


def test_falling_back_to_text_is_reported(cargo):
    (warning,) = evaluate(cargo, judged(cargo, {"timber": {"4": 1}}), ["scrd"]).warnings()
    assert warning.startswith("scrd: This library has no ontology")


def test_the_order_shown_is_measured_even_where_relevance_is_not_monotone(tmp_path):
    documents = {
        "a.txt": "Adaeze Okafor.",
        "b c.md": "# Grey Albatross\nThe Grey Albatross of Adaeze Okafor.",
    }
    library = build(tmp_path, documents, FLEET, {"log.txt": "We saw the Grey Albatross."})
    library.work.move_link(str(tmp_path / "refs/log.txt"), str(tmp_path / "docs/b c.md"))
    library.update()
    judgments = judged(library, {"Adaeze Okafor": {"b c.md": 1}})
    evaluation = evaluate(
        library, judgments, ["scrd"], baseline="scrd-relevance", options=SearchOptions(groups=1)
    )
    assert evaluation["scrd-relevance"].means[Measure.MAP] == 0.5
    assert evaluation["scrd"].against_baseline[Measure.MAP] == (0.5, 1, 0, 0, None)

    write_runs(library, evaluation, tmp_path / "runs")
    for scores in evaluation.rankers:
        qrels = ir_measures.read_trec_qrels((tmp_path / "runs/judgments.qrels").read_text())
        run = ir_measures.read_trec_run((tmp_path / f"runs/{scores.ranker}.run").read_text())
        assert ir_measures.AP.calc_aggregate(qrels, run) == scores.means[Measure.MAP]


@pytest.mark.parametrize("seed", range(5))
def test_significance_is_a_paired_t_test(seed):
    chance = random.Random(seed)
    own, other = ([chance.randrange(4) / 3 for _ in range(20)] for _ in range(2))
    found = compare(own, other)
    assert found.p_value == pytest.approx(ttest_rel(own, other).pvalue)
    assert found.wins == sum(a > b for a, b in zip(own, other, strict=True)) == compare(other, own).losses
    assert compare(own, own) == (0, 0, 0, 20, None)


def test_progress_and_cancelling(cargo):
    judgments, seen = judged(cargo, {it: {"4": 1} for it in ("timber", "ore", "pipe")}), []
    with pytest.raises(CancelledError):
        evaluate(cargo, judgments, ["bm25"], monitor=Monitor(seen.append, lambda: len(seen) == 2))
    assert seen == [("Ranking with BM25", 0, 3), ("Ranking with BM25", 1, 3)]


def test_a_wrong_ranker_is_refused_before_any_work(cargo):
    seen = []
    with pytest.raises(QueryError, match="no ranker called"):
        evaluate(cargo, judged(cargo, {"ore": {"1": 1}}), ["bm25", "bm26"], monitor=Monitor(seen.append))
    assert not seen


def test_rank_error_counts_places_among_the_ideal_documents(cargo):
    ideal = judged(cargo, {"copper": {"3": 2, "1": 1}, "timber": {"4": 1}})
    (found,) = rank_errors(cargo, ideal, ["bm25"])
    assert (found.per_query, found.mean) == ((1, 0), 0.5)


def test_missed_documents_cost_what_any_order_of_them_would_on_average():
    query = JudgedQuery("q", "", tuple(zip("abcde", (5, 4, 3, 2, 1), strict=True)))
    errors = [
        fmean(abs(place - "abcde".index(it)) for place, it in enumerate(["d", "b", *rest]))
        for rest in permutations("ace")
    ]
    assert rank_error(query, ["d", "other", "b"]) == pytest.approx(fmean(errors))


def test_tied_documents_may_come_in_either_order():
    query = JudgedQuery("q", "", (("a", 2), ("b", 2), ("c", 1)))
    assert rank_error(query, "bac") == rank_error(query, "abc") == 0
    assert rank_error(query, "cab") == 1


def test_the_sweep_finds_the_delta_at_which_relations_outweigh_concepts(tmp_path):
    documents = {
        "related": "Adaeze Okafor took the Meridian Star to Trondheim and Valparaíso with Maren Lindqvist.",
        "named": "Adaeze Okafor likes Trondheim.",
    }
    library = build(tmp_path, {"all.jsonl": json_lines(documents)}, FLEET)
    query = "Adaeze Okafor Trondheim"
    sweep = sweep_delta(library, judged(library, {query: {"related": 1}}), cutoff=1)
    assert sweep.deltas == pytest.approx([0.05 * it for it in range(21)])
    firsts = [library.search(query, ranker="scrd-relevance", delta=it).hits[0].id for it in sweep.deltas]
    assert sweep.values == tuple(float(it == "related") for it in firsts)
    assert (sweep.values[0], sweep.values[-1]) == (0, 1)

    library.set_delta(sweep.best)
    library.update()
    result = library.search(query, ranker="scrd-relevance")
    assert (result.delta, result.hits[0].id) == (sweep.best, "related")
    with pytest.raises(QueryError, match="between 0 and 1"):
        library.set_delta(float("nan"))


def test_the_sweep_equals_a_real_run_at_every_delta(tmp_path):
    chance = random.Random(3)
    names = ["Adaeze Okafor", "Trondheim", "Meridian Star", "Grey Albatross", "Valparaíso", "ship", "salt"]
    texts = {f"d{it}": ", ".join(chance.choices(names, k=chance.randint(1, 6))) for it in range(60)}
    library = build(tmp_path, {"all.jsonl": json_lines(texts)}, FLEET)
    queries = ["Adaeze Okafor ship", "Trondheim Adaeze Okafor", "Valparaíso", "salt", "zebra"]
    judgments = judged(library, {it: dict.fromkeys(chance.sample(list(texts), 20), 1) for it in queries})
    sweep = sweep_delta(library, judgments, Measure.MAP)
    runs = [
        evaluate(library, judgments, ["scrd-relevance"], options=SearchOptions(delta=it))
        for it in sweep.deltas
    ]
    assert sweep.values == tuple(it["scrd-relevance"].means[Measure.MAP] for it in runs)
    assert len(set(sweep.values)) > 2


def test_a_sweep_needs_an_ontology(cargo):
    with pytest.raises(LibraryError, match="no ontology"):
        sweep_delta(cargo, judged(cargo, {"ore": {"1": 1}}))
