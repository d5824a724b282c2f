import json
from collections import Counter
from itertools import product

import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import TfidfTransformer

from ontolens import Library
from tests.ontology.loading.helpers import PREFIXES, write
from tests.semantics.worlds import SEEDS, STYLES, Engine, ontology_of, random_case

ONTOLOGY = """
:Film a owl:Class; rdfs:label "film"; skos:altLabel "movie" .
:Person a owl:Class; rdfs:label "person" .
:Hanks a :Person . :Ryan a :Person .
:Gump a :Film; :starring :Hanks .
:Thing a :Film; :starring :Hanks; :directedBy :Hanks .
:Sleepless a :Film; :starring :Hanks, :Ryan .
:Harry a :Film; :starring :Ryan .
"""
DOCUMENTS = {
    "A": "Few expected that Hanks would be so good in Gump, or that it would run so long.",
    "B": "Two years later Hanks gave us Thing, which follows a band through one summer.",
    "C": "We see Hanks and Ryan meet only at the end of Sleepless. Her name was made by Harry.",
    "D": "It is said that Hanks collects typewriters and seldom watches a movie.",
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    """The worked example of docs/scrd.md."""
    folder = tmp_path_factory.mktemp("example")
    records = "".join(json.dumps({"_id": key, "text": text}) + "\n" for key, text in DOCUMENTS.items())
    sources = [write(folder / "films.ttl", PREFIXES + ONTOLOGY)], [write(folder / "pages.jsonl", records)]
    with Library.create(folder / "library", *sources, embeddings=False) as library:
        yield library


def weights(result):
    return {it.text: (len(it.diagram.edges), pytest.approx(it.probability)) for it in result.interpretations}


def relation_scores(result):
    return pytest.approx({hit.id: hit.relation_score for hit in result.hits})


@pytest.mark.parametrize("ranker", ["scrd", "scrd-relevance"])
def test_the_worked_example_with_one_person(library, ranker):
    result = library.search("Hanks movie", ranker=ranker)
    assert weights(result) == {
        "Films starring Hanks": (2, 2 / 5),
        "Films directed by Hanks": (2, 2 / 5),
        "Films starring the same person as a film starring Hanks": (4, 1 / 5),
    }
    assert relation_scores(result) == {"A": 2 / 5, "B": 4 / 5, "C": 3 / 5, "D": 0}
    assert not result.more_interpretations


@pytest.mark.parametrize("ranker", ["scrd", "scrd-relevance"])
def test_the_worked_example_with_two_people(library, ranker):
    result = library.search("Hanks Ryan movie", ranker=ranker)
    assert weights(result) == {
        "Films starring Hanks and Ryan": (3, 4 / 19),
        "Films starring Hanks (where a film starring Ryan is starring Hanks)": (4, 3 / 19),
        "Films directed by Hanks (where a film starring Ryan is starring Hanks)": (4, 3 / 19),
        "Films starring Ryan (where a film starring Hanks is starring Ryan)": (4, 3 / 19),
        "Films starring Hanks, and films starring Ryan": (4, 3 / 19),
        "Films directed by Hanks, and films starring Ryan": (4, 3 / 19),
    }
    assert relation_scores(result) == {"A": 3 / 38, "B": 3 / 19, "C": 10 / 19, "D": 0}


@pytest.mark.parametrize(("delta", "used"), [(None, 0.575), (0, 0), (0.3, 0.3), (1, 1)])
def test_relevance_blends_the_two_scores_by_delta(library, delta, used):
    hits = library.search("Hanks movie", ranker="scrd-relevance", delta=delta).hits
    blends = [used * hit.relation_score + (1 - used) * hit.concept_score for hit in hits]
    assert len(hits) >= 3
    assert [hit.relevance for hit in hits] == pytest.approx(sorted(blends, reverse=True))


def test_being_a_film_is_not_enough(library):
    assert [hit.id for hit in library.search("Ryan movie", ranker="scrd").hits] == ["C"]
    assert library.search("movie", ranker="scrd").total == 4


def test_ruling_an_interpretation_out_shares_its_weight_among_the_rest(library):
    keys = {it.text: it.key for it in library.search("Hanks movie", ranker="scrd").interpretations}
    without = library.search("Hanks movie", ranker="scrd", ruled_out=(keys["Films starring Hanks"],))
    assert relation_scores(without) == {"A": 0, "B": 2 / 3, "C": 1 / 3, "D": 0}
    only = library.search("Hanks movie", ranker="scrd", only=keys["Films directed by Hanks"])
    assert relation_scores(only) == {"A": 0, "B": 1, "C": 0, "D": 0}


@pytest.mark.parametrize(("style", "seed"), list(product(STYLES, SEEDS[::3])))
def test_the_concept_score_equals_scikit_learn(tmp_path, style, seed):
    world, documents, query = random_case(seed, style)
    counts = [Counter(held for it in named for held in world.closure([it])) for named in documents]
    columns = DictVectorizer().fit([dict.fromkeys(world.concepts, 1)])
    tfidf = TfidfTransformer(sublinear_tf=True).fit(columns.transform(counts))
    vectors = tfidf.transform(columns.transform([Counter(query), *counts])).toarray()
    expected = {
        f"d{number}": vector @ vectors[0]
        for number, vector in enumerate(vectors[1:])
        if world.is_hit(query, documents[number])
    }
    engine = Engine(tmp_path, ontology_of(world), documents)
    for ranker, field in (("concept", "relevance"), ("scrd", "concept_score")):
        hits = engine.search(", ".join(query), ranker).hits
        assert {hit.id: getattr(hit, field) for hit in hits} == pytest.approx(expected)
