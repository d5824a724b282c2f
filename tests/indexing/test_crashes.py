"""Whenever the indexer stops, the last commit answers, `check` passes and the next run finishes.

ONTOLENS_CRASHES multiplies the number of mishaps.
"""

import multiprocessing
import os
import random
import shutil

import pytest

from ontolens import Library
from ontolens.indexing import run
from ontolens.settings import SETTINGS_FILE
from ontolens.store.snapshot import open_snapshot
from tests.indexing import mishaps
from tests.libraries import FLEET, LOGS, SHIPS, answers, fleet, found, write_files

TIMES = int(os.environ.get("ONTOLENS_CRASHES", 1))
QUERIES = ["Okafor ship", "revised OR herring", "concept:cargo"]
REVISED = {name: f"{text} Revised." for name, text in SHIPS.items()}
CARGO = FLEET + ':Cargo a :Thing ; rdfs:label "cargo", "copper", "timber", "herring" .'

if "forkserver" in multiprocessing.get_all_start_methods():
    PROCESSES = multiprocessing.get_context("forkserver")
    PROCESSES.set_forkserver_preload([mishaps.__name__])
else:
    PROCESSES = multiprocessing.get_context("spawn")


def creation(root):
    for folder, files in ((root, {"ontology.ttl": FLEET}), (root / "docs", SHIPS), (root / "refs", LOGS)):
        write_files(folder, files)


def refresh(root):
    fleet(root)
    write_files(root / "docs", REVISED)
    (root / "refs" / "two.txt").unlink()


def new_ontology(root):
    fleet(root)
    write_files(root, {"ontology.ttl": CARGO})


def attempt(root, mishap, moment):
    """From the library as the scenario left it. None if the indexer was killed."""
    shutil.rmtree(root / "library", ignore_errors=True)
    if (root / "saved").exists():
        shutil.copytree(root / "saved", root / "library")
    receiver, sender = PROCESSES.Pipe(duplex=False)
    with receiver, sender:
        process = PROCESSES.Process(target=mishaps.index_until, args=(root, mishap, moment, sender))
        process.start()
        process.join()
        assert process.exitcode != 1  # that of an exception
        return receiver.recv() if receiver.poll() else None


@pytest.mark.parametrize("scenario", [creation, refresh, new_ontology])
def test_the_indexer_is_killed_or_fills_the_disk(tmp_path, monkeypatch, scenario):
    monkeypatch.setattr(run, "WorkerPool", mishaps.InlinePool)
    rng, path = random.Random(scenario.__name__), tmp_path / "library"
    scenario(tmp_path)
    if path.exists():
        shutil.copytree(path, tmp_path / "saved")
    steps, seconds = attempt(tmp_path, "none", 0)[0], attempt(tmp_path, "timer", 3600)[1]
    with Library(path) as library:
        expected = answers(library, QUERIES)

    for mishap in ["kill", "kill", "kill", "timer", "full"] * TIMES:
        while True:  # until the moment falls inside the run
            moment = rng.uniform(0, seconds) if mishap == "timer" else rng.randrange(steps)
            if not isinstance(ending := attempt(tmp_path, mishap, moment), tuple):
                break
        assert "No space left" in ending if mishap == "full" else ending is None
        if (path / SETTINGS_FILE).exists() or scenario is not creation:
            with Library(path) as library:
                assert library.check() == [], (mishap, moment)
                ships = found(library, "with")
                assert len(set(ships)) == len(ships) == library.status().documents
                assert len(ships) == len(SHIPS) or scenario is creation
                assert len(found(library, "concept:cargo")) in (0, len(SHIPS))
        mishaps.index(tmp_path)
        with Library(path) as library:
            assert answers(library, QUERIES) == expected, (mishap, moment)
        unused = set(os.listdir(path / "index")) - open_snapshot(path / "index").commit.file_names()
        assert unused == {"MAIN_WRITELOCK"}
