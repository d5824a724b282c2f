import contextlib
import http.server
import importlib.util
import json
import os
import shutil
import socket
import threading

import pytest

from ontolens import Library
from ontolens.cli import main
from ontolens.errors import CancelledError
from ontolens.models import embedding_run
from ontolens.models.errors import MissingModelError, ModelError
from ontolens.models.reranker import has_reranker
from ontolens.progress import Monitor
from ontolens.settings import Settings
from tests.libraries import found, write_files
from tests.models.samples import SUBJECTS, damage, embedded, model_files, records

DEFAULT = Settings().model
NOTES = {"car.txt": "The automobile would not start.", "cake.txt": "Bake the sponge for twenty minutes."}
BRIDGE = (
    "The old bridge collapsed on Tuesday when its central span gave way, dropping two cars into the river."
)


def embedding_progress(library, **changes):
    reports = []
    library.update(monitor=Monitor(reports.append), **changes)
    return [it for it in reports if it.stage.startswith("Embedding")]


@pytest.mark.parametrize(("gap", "last_gap"), [(" ", "\n\n"), (" ", "\n"), ("\n\n", "\n\n")])
def test_the_last_paragraph_of_a_long_document_is_found_and_shown(tmp_path, embedding_model, gap, last_gap):
    words = SUBJECTS["garden"].split()
    gardening = [f"Keep the {a} near the {b} through a wet spring." for a in words for b in words] * 2
    library = embedded(tmp_path, NOTES | {"long.txt": gap.join(gardening[:200]) + last_gap + BRIDGE})
    hit = library.search("viaduct failure", ranker="bert").hits[0]
    assert hit.id.endswith("long.txt")
    assert hit.snippet == f"…{BRIDGE}"


def test_vectors_outlive_a_rebuilt_index_and_a_moved_model(tmp_path, embedding_model):
    library = embedded(tmp_path, NOTES)
    assert (library.status().behind, library.status().missing_model) == ((), "")
    library.close()
    shutil.rmtree(library.path / "index")
    assert embedding_progress(library) == []
    assert embedding_progress(library, model=shutil.copytree(embedding_model, tmp_path / "model")) == []
    assert found(library, "vehicle trouble", ranker="bert") == ["car"]
    if os.name == "posix":
        assert {it.stat().st_mode & 0o777 for it in model_files(library, "embeddings")} == {0o600}


def test_searching_goes_on_while_embedding_which_resumes(tmp_path, embedding_model, monkeypatch):
    monkeypatch.setattr(embedding_run, "TASK_CHARACTERS", 200)
    library = embedded(tmp_path, records(10), embeddings=False)
    seen = []

    def meanwhile(progress):
        if progress.stage.startswith("Embedding") and progress.done:
            other = Library(library.path)
            seen.append((progress.done, bool(found(other, "anchor")), other.status().behind))

    with pytest.raises(CancelledError):
        library.update(embeddings=True, monitor=Monitor(meanwhile, lambda: bool(seen)))
    [(done, is_searchable, behind)] = seen
    assert is_searchable
    assert behind == library.status().behind == ("embeddings",)
    assert 0 < embedding_progress(library)[0].total <= 30 - done
    assert library.is_prepared("bert")


def test_damaged_vectors_are_made_again_and_deleted_ones_are_dropped(tmp_path, embedding_model):
    library = embedded(tmp_path, NOTES)
    damage(*model_files(library, "embeddings"))
    left_by_a_kill, foreign = f"{'0' * 16}.draft", "thesis.draft"
    write_files(library.path / "models" / "embeddings", {left_by_a_kill: "half", foreign: "whole"})
    assert embedding_progress(library)[0].total == 2
    library.update(remove=[tmp_path / "docs"])
    assert [it.name for it in model_files(library, "embeddings")] == [foreign]


def test_with_embeddings_off_only_bert_builds_them(tmp_path, embedding_model):
    library = embedded(tmp_path, NOTES, embeddings=False)
    library.update()
    assert not library.is_prepared("bert")
    assert library.status().behind == ()
    assert found(library, "vehicle trouble", ranker="bert") == ["car"]


def test_a_wrong_model_is_refused_and_costs_nothing(tmp_path, embedding_model):
    library = embedded(tmp_path, NOTES)
    with pytest.raises(ModelError, match="neither a folder nor a name"):
        library.update(model=tmp_path / "absent")
    with pytest.raises(ModelError, match=r"It needs tokenizer\.json"):
        library.update(model=tmp_path / "docs")
    junk = write_files(tmp_path / "junk", {"tokenizer.json": "{}", "model.onnx": "junk"})
    with pytest.raises(ModelError, match="can't be used"):
        library.update(model=junk)
    assert embedding_progress(library, model=DEFAULT) == []


def test_with_no_network_the_rest_works_and_the_user_is_told(tmp_path, monkeypatch, capsys):
    path, docs = str(tmp_path / "library"), str(write_files(tmp_path / "docs", NOTES))
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        use_hub_at(refusing.getsockname()[1], tmp_path, monkeypatch)
        assert main(print, ["index", path, "--docs", docs]) == 0
        assert f"Missing model: {DEFAULT}" in capsys.readouterr().out
        assert main(print, ["search", path, "car", "--ranker", "bert"]) == 1
        assert f"{DEFAULT} is not on this computer, and it can't be downloaded" in capsys.readouterr().err
    library = Library(path)
    assert (library.status().missing_model, library.status().behind) == (DEFAULT, ())
    assert found(library, "sponge") == ["cake"]


def use_hub_at(port, tmp_path, monkeypatch):
    monkeypatch.delenv("HF_HUB_OFFLINE")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{port}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")


@contextlib.contextmanager
def hub_of(folder):
    """Serves one model as the hub does. Yields its port, and the paths that are asked for."""
    asked = []
    files = {it.relative_to(folder).as_posix(): it for it in folder.rglob("*") if it.is_file()}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            name = self.path.partition("/resolve/")[2].partition("/")[2]
            listing = {"id": DEFAULT, "siblings": [{"rfilename": it} for it in files]}
            self.body = files[name].read_bytes() if name else json.dumps(listing).encode()
            self.send_response(200)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", str(len(self.body)))
            self.send_header("Content-Length", str(len(self.body)))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(self.body)

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield server.server_port, asked
        finally:
            server.shutdown()


def test_the_model_is_downloaded_once_and_only_when_allowed(tmp_path, embedding_folder, monkeypatch):
    with hub_of(embedding_folder) as (port, asked):
        use_hub_at(port, tmp_path, monkeypatch)
        Library.create(tmp_path / "empty")
        library = embedded(tmp_path, NOTES, download=False)
        assert found(library, "sponge") == ["cake"]
        library.similar(str(tmp_path / "docs" / "car.txt"))
        with pytest.raises(MissingModelError):
            library.prepare("bert", download=False)
        assert asked == []

        reports = []
        library.update(monitor=Monitor(reports.append))
        assert any(it.stage.startswith(f"Downloading the model {DEFAULT}") for it in reports)
        assert asked
        asked.clear()
        write_files(tmp_path / "docs", {"dog.txt": "The puppy barked."})
        library.update()
        assert found(library, "canine noise", ranker="bert") == ["dog"]
        assert asked == []


def test_the_reranker_says_how_to_install_it(tmp_path, monkeypatch):
    library = embedded(tmp_path, NOTES)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    assert not library.is_prepared("bert-rerank")
    with pytest.raises(ModelError, match=r"pip install .*\[rerank\]"):
        library.search("car", ranker="bert-rerank")


def test_the_reranker_puts_the_answer_first(tmp_path, embedding_model):
    if not has_reranker():
        pytest.skip("needs the rerank extra, and its model in the cache")
    files = {
        "echo.txt": "How tall is the lighthouse? People often ask how tall the lighthouse is.",
        "answer.txt": "Built of granite by convicts in 1850, the lighthouse is 41 metres tall.",
    }
    library = embedded(tmp_path, NOTES | files)
    assert found(library, "how tall is the lighthouse", ranker="bert") == ["echo", "answer"]
    assert found(library, "how tall is the lighthouse", ranker="bert-rerank") == ["answer", "echo"]
    assert found(library, "qzxvk wjjfkp", ranker="bert-rerank") == []
