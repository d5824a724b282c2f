"""What every text ranker promises, and the keyword rankers against other implementations."""

import json
import math
from pathlib import Path

import bm25s
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from ontolens import Library
from ontolens.cli import main
from ontolens.errors import LibraryError
from ontolens.explanation import Operator
from ontolens.options import Filter, SearchOptions
from ontolens.text.languages import language_for
from tests.libraries import build, found, json_lines, write_files
from tests.models.samples import NONSENSE, embedded, texts

NOTES = {
    "voyage.txt": "The ship left the harbour with a cargo of timber, and the captain logged the tide.",
    "roses.txt": "Prune the roses in spring, then spread compost under the hedge.",
    "audit.txt": "The audit found that the invoice was missing from the ledger.",
    "storm.md": "A storm kept the ship and her captain in the harbour for a week.",
}


@pytest.fixture(params=["tfidf", "bm25", "lsa", "word2vec", "doc2vec", "bert"])
def ranker(request):
    if request.param == "bert":
        request.getfixturevalue("embedding_model")
    elif request.param.endswith("2vec"):
        pytest.importorskip("gensim")
    return request.param


def recombined(explanation):
    if explanation.operator == Operator.VALUE:
        return explanation.value
    combine = {Operator.SUM: sum, Operator.PRODUCT: math.prod}[explanation.operator]
    return combine(map(recombined, explanation.children))


def test_no_documents_and_then_one(tmp_path, ranker):
    library = build(tmp_path, {})
    assert found(library, "ship", ranker=ranker) == []
    write_files(tmp_path / "docs", {"voyage.txt": NOTES["voyage.txt"]})
    library.update()
    assert found(library, "ship", ranker=ranker) == ["voyage"]
    assert found(library, NONSENSE, ranker=ranker) == []
    (tmp_path / "docs" / "voyage.txt").unlink()
    library.update(remove=[tmp_path / "docs"])
    assert found(library, "ship", ranker=ranker) == []


def test_filters_explanations_and_changes(tmp_path, ranker):
    library = build(tmp_path, NOTES)
    hits = library.search("ship harbour", ranker=ranker).hits
    assert {Path(hit.id).stem for hit in hits[:2]} == {"voyage", "storm"}
    assert [recombined(it.explanation) for it in hits] == pytest.approx([it.relevance for it in hits])
    assert all(hit.highlights for hit in hits[:2])
    assert found(library, "ship harbour -storm", ranker=ranker)[0] == "voyage"
    assert found(library, NONSENSE, ranker=ranker) == []

    docs = tmp_path / "docs"
    (docs / "voyage.txt").unlink()
    (docs / "roses.txt").rename(docs / "flowers.txt")
    write_files(docs, {"comet.txt": "Astronomers photographed a comet."})
    library.update()
    assert "voyage" not in found(library, "ship harbour timber", ranker=ranker)
    pruning = found(library, "prune roses", ranker=ranker)
    assert (pruning[0], pruning.count("flowers"), "roses" in pruning) == ("flowers", 1, False)
    assert found(library, "comet", ranker=ranker)[0] == "comet"


@pytest.fixture
def churned(tmp_path):
    """A library of several segments with deleted rows, and the stems of its documents."""
    kept = texts(10) | {"forms": "ships shipping ship of the roses"}
    later = texts(5, seed=1, prefix="later-")
    library = build(tmp_path, {"a.jsonl": json_lines(kept), "gone.txt": "ship ship tax"})
    (tmp_path / "docs" / "gone.txt").unlink()
    write_files(tmp_path / "docs", {"b.jsonl": json_lines(later)})
    library.update()
    return library, {key: stems(text) for key, text in (kept | later).items()}


def stems(text):
    return language_for("en").stems(text.split())


def scores(library, query, **options):
    return dict(library.rank(query, SearchOptions(top=1000, **options)))


QUERIES = ["ships", "rose tax anchor", "ship ship ledger", "compost unheard"]


@pytest.mark.parametrize(("k1", "b"), [(1.2, 0.75), (0.9, 0.4), (2.0, 0.0)])
def test_bm25_gives_the_scores_of_bm25s(churned, k1, b):
    library, documents = churned
    oracle = bm25s.BM25(k1=k1, b=b, method="lucene")
    oracle.index(list(documents.values()), show_progress=False)
    for query in QUERIES:
        expected = {key: it for key, it in zip(documents, oracle.get_scores(stems(query)), strict=True) if it}
        assert scores(library, query, ranker="bm25", k1=k1, b=b) == pytest.approx(expected, rel=1e-5)


def test_tfidf_gives_the_cosines_of_scikit_learn(churned):
    library, documents = churned
    oracle = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    matrix = oracle.fit_transform(documents.values())
    for query in QUERIES:
        cosines = matrix @ oracle.transform([stems(query)]).toarray()[0]
        expected = {key: it for key, it in zip(documents, cosines, strict=True) if it}
        assert scores(library, query, ranker="tfidf") == pytest.approx(expected)


def similar_to(library, path, **options):
    return [Path(hit.id).stem for hit in library.similar(str(path), SearchOptions(**options)).hits]


def test_similar_documents_by_words(tmp_path):
    library = build(tmp_path, NOTES | {"copy.md": NOTES["storm.md"]})
    voyage = tmp_path / "docs" / "voyage.txt"
    assert sorted(similar_to(library, voyage)) == ["copy", "storm"]
    assert len(similar_to(library, voyage, fold_copies=True)) == 1
    assert similar_to(library, voyage, filters=(Filter("type", "txt"),)) == []
    assert similar_to(library, tmp_path / "docs" / "roses.txt") == []
    hit = library.similar(str(voyage)).hits[0]
    assert recombined(hit.explanation) == pytest.approx(hit.relevance)
    with pytest.raises(LibraryError, match="no document nothing"):
        library.similar("nothing")


def test_similar_documents_need_no_word_in_common_with_embeddings(tmp_path, embedding_model):
    library = embedded(
        tmp_path, NOTES | {"boat.txt": "A vessel sailed from port carrying wood, said its skipper."}
    )
    voyage = tmp_path / "docs" / "voyage.txt"
    assert sorted(similar_to(library, voyage)) == ["boat", "storm"]
    library.update(embeddings=False)
    assert similar_to(Library(library.path), voyage) == ["storm"]


def test_similar_documents_from_the_command_line(tmp_path, capsys, monkeypatch):
    library = build(tmp_path, NOTES)
    monkeypatch.chdir(tmp_path)
    assert main(print, ["search", str(library.path), "--like", "docs/voyage.txt", "--json"]) == 0
    assert [Path(it["id"]).stem for it in json.loads(capsys.readouterr().out)["hits"]] == ["storm"]
    assert main(print, ["search", str(library.path), "ship", "--like", "docs/voyage.txt"]) == 1
