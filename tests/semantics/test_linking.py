import json
from pathlib import Path

import numpy as np
import pytest

from ontolens.progress import UNWATCHED
from ontolens.semantics.linking import link_references
from tests.demo import DEMO, build_demo
from tests.libraries import FLEET, SHIPS, build

LABELS = Path(__file__).parents[1] / "resources" / "commentary_subjects.tsv"


def links(library):
    hits = library.search("date:<1000 OR NOT date:<1000", top=1000).hits
    return {Path(reference).name: Path(hit.id).name for hit in hits for reference in hit.references}


@pytest.mark.parametrize(("ontology", "least_recall"), [(True, 0.8), (False, 0.6)])
def test_commentaries_are_linked_to_their_films(tmp_path, ontology, least_recall):
    lines = LABELS.read_text("utf-8").splitlines()
    truth = dict(line.split("\t") for line in lines if not line.startswith("#"))
    library = build_demo(tmp_path / "library", ontology=ontology)
    found = links(library)
    right = sum(truth[reference] == page for reference, page in found.items())
    assert len(found) == library.status().links
    assert right >= 0.97 * len(found)
    assert right >= least_recall * len(truth)


def test_importance_is_the_share_of_the_most_discussed(tmp_path):
    logs = {
        "one.txt": "The Grey Albatross lost an anchor.",
        "two.txt": "We saw the Grey Albatross at dawn.",
        "three.txt": "The Northern Kestrel smelt of herring.",
        "four.txt": "It rained all week, and nothing sailed.",
    }
    hits = build(tmp_path, SHIPS, FLEET, logs).search("ship").hits
    assert {hit.title: hit.importance for hit in hits} == {
        "Grey Albatross": 1,
        "Northern Kestrel": 0.5,
        "Meridian Star": 0,
    }


def test_a_reference_to_two_targets_alike_is_left_unlinked(tmp_path):
    logs = {
        "both.txt": "Were it the Grey Albatross or the Northern Kestrel, we could not tell.",
        "one.txt": "It was the Northern Kestrel.",
    }
    assert links(build(tmp_path, SHIPS, None, logs)) == {"one.txt": "kestrel.md"}


def test_an_unrelated_reference_set_is_left_unlinked(tmp_path):
    lines = (DEMO / "Commentaries.jsonl").read_text("utf-8").splitlines()
    commentaries = {f"{number}.txt": json.loads(line)["text"] for number, line in enumerate(lines[:150])}
    assert links(build(tmp_path, SHIPS, FLEET, commentaries)) == {}


def test_with_no_references_the_other_documents_serve(tmp_path):
    memo = {"memo.md": "# Repairs\nThe Grey Albatross needs paint, and the Grey Albatross needs rope."}
    library = build(tmp_path, SHIPS | memo, FLEET)
    assert library.status().self_referenced
    assert links(library) == {"memo.md": "albatross.md"}


def test_the_size_of_a_batch_changes_no_link(tmp_path, monkeypatch):
    snapshot = build_demo(tmp_path / "library").snapshot
    at_once = link_references(snapshot, UNWATCHED)
    monkeypatch.setattr("ontolens.semantics.linking._BATCH_TOKENS", 500)
    assert len(at_once[0]) > 100
    np.testing.assert_equal(link_references(snapshot, UNWATCHED), at_once)
