import importlib.util
import threading

import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from ontolens import Library
from ontolens.errors import CancelledError
from ontolens.models.errors import ModelError
from ontolens.options import SearchOptions
from ontolens.progress import Monitor
from tests.libraries import build, found, json_lines, write_files
from tests.models.samples import NONSENSE, damage, model_files, records, texts


def ranked(library, query, ranker):
    return library.rank(query, SearchOptions(ranker=ranker, top=1000))


@pytest.mark.parametrize("ranker", ["lsa", "word2vec", "doc2vec"])
def test_the_same_answer_every_time(tmp_path, ranker):
    if ranker != "lsa":
        pytest.importorskip("gensim")
    documents = texts(80)
    library = build(tmp_path / "one", {"all.jsonl": json_lines(documents)})
    first = ranked(library, "anchor harbour", ranker)
    assert [key[:3] for key, _ in first[:20]] == ["sea"] * 20
    assert all(ranked(library, "anchor harbour", ranker) == first for _ in range(3))
    assert ranked(Library(library.path), "anchor harbour", ranker) == first
    reordered = build(tmp_path / "two", {"all.jsonl": json_lines(dict(reversed(documents.items())))})
    assert ranked(reordered, "anchor harbour", ranker) == first
    assert ranked(library, NONSENSE, ranker) == []


def test_lsa_of_full_rank_gives_the_cosines_of_tf_idf(tmp_path):
    documents = texts(30)
    oracle = TfidfVectorizer(sublinear_tf=True)
    cosines = oracle.fit_transform(documents.values()) @ oracle.transform(["rose tax"]).toarray()[0]
    expected = {key: it for key, it in zip(documents, cosines, strict=True) if it > 0.11}
    scores = dict(ranked(build(tmp_path, records(30)), "rose tax", "lsa"))
    assert len(expected) > 10
    assert np.allclose([scores[key] for key in expected], list(expected.values()), atol=0.01)


def test_a_few_documents_are_folded_in_and_many_train_it_again(tmp_path):
    library = build(tmp_path, records(80))
    library.prepare("lsa")
    model = model_files(library, "lsa", ".model")

    write_files(tmp_path / "docs", {"new.txt": "A schooner with an anchor, a rudder and a keel."})
    library.update()
    assert library.is_prepared("lsa")
    assert model_files(library, "lsa", ".model") == model
    assert found(library, "schooner", ranker="lsa")[0] == "new"

    write_files(tmp_path / "docs", records(30, seed=1, prefix="more-"))
    library.update()
    assert not model[0].exists()
    assert len(model_files(library, "lsa")) == 2


def test_a_document_of_new_words_only_is_found(tmp_path):
    library = build(tmp_path, records(80))
    library.prepare("lsa")
    write_files(tmp_path / "docs", {"sky.txt": "Comet nebula telescope."})
    library.update()
    assert found(library, "nebula", ranker="lsa") == ["sky"]


def test_documents_without_a_word_to_learn_from(tmp_path):
    library = build(tmp_path, {"a.jsonl": json_lines({"a": "the of", "b": "and"})})
    assert found(library, "the", ranker="lsa") == []
    assert library.is_prepared("lsa")


@pytest.mark.parametrize("suffix", [".model", ".vectors"])
def test_a_damaged_file_is_built_again(tmp_path, suffix):
    library = build(tmp_path, records(5))
    before = ranked(library, "anchor", "lsa")
    library.close()
    damage(*model_files(library, "lsa", suffix))
    assert library.status().behind == ("the lsa model",)
    assert ranked(library, "anchor", "lsa") == before
    assert len(model_files(library, "lsa")) == 2


def test_cancelled_training_leaves_nothing_and_can_be_run_again(tmp_path):
    library = build(tmp_path, records(5))
    stages = []
    with pytest.raises(CancelledError):
        library.prepare("lsa", Monitor(stages.append, lambda: bool(stages)))
    assert not library.is_prepared("lsa")
    library.prepare("lsa")
    assert library.is_prepared("lsa")


def test_two_writers_build_one_model(tmp_path):
    library = build(tmp_path, records(5))
    is_waiting = threading.Event()
    second = threading.Thread(
        target=Library(library.path).prepare, args=("lsa", Monitor(lambda _: is_waiting.set()))
    )

    def hold_the_lock(_):
        if not is_waiting.is_set():
            second.start()
            is_waiting.wait()

    library.prepare("lsa", Monitor(hold_the_lock))
    second.join()
    assert [it.name[:8] for it in model_files(library, "lsa")] == ["00000001"] * 2


def test_without_gensim_the_message_names_it(tmp_path, monkeypatch):
    library = build(tmp_path, records(1))
    find_spec = importlib.util.find_spec
    monkeypatch.setattr(
        importlib.util, "find_spec", lambda name: None if name == "gensim" else find_spec(name)
    )
    with pytest.raises(ModelError, match="needs the package gensim"):
        library.search("ship", ranker="doc2vec")


def test_an_update_can_leave_the_models_to_catch_up_later(tmp_path):
    library = build(tmp_path, {"a.txt": "copper ore", "b.txt": "herring boats"})
    library.prepare("lsa")
    (tmp_path / "docs/c.txt").write_text("copper boats")
    library.update(catch_up=False)
    assert (library.status().documents, library.status().behind) == (3, ("the lsa model",))
    library.catch_up()
    assert library.status().behind == ()
