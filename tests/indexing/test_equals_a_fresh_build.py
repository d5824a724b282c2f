"""However a library got to its state, it answers as one built afresh does."""

import random

import pytest

from ontolens.indexing import run
from ontolens.store.snapshot import open_snapshot
from tests.libraries import FLEET, SHIPS, answers, build, built_afresh, found, json_lines, write_files

QUERIES = [
    "Okafor ship",
    "Trondheim herring",
    "copper timbre",
    "Lindqvist port",
    '"with copper" OR anch*',
    "-salt",
]
NAMES = ["Grey Albatross", "Meridian Star", "Northern Kestrel", "Wandering Petrel", "Bold Cormorant"]
KEPT = {"deep/tern.md": "# Arctic Tern\nThe Arctic Tern carries salt and marble."}
WORDS = [
    "Adaeze Okafor",
    "Maren Lindqvist",
    "Trondheim",
    "with copper",
    "timber",
    "herring",
    "anchor",
    "salt",
]


def content(rng, name):
    def text():
        return f"# {rng.choice(NAMES)}\n{', '.join(rng.choices(WORDS, k=rng.randint(1, 6)))}."

    if name.endswith(".jsonl"):  # ids sometimes clash between files
        return json_lines({f"r{rng.randrange(12)}": text() for _ in range(3)})
    return text() if rng.random() < 0.9 else ""


def change_something(rng, root):
    def new_name(suffix):
        return f"{rng.choice(['docs', 'docs/deep', 'refs'])}/f{rng.randrange(10**6)}{suffix}"

    files = sorted(it for it in root.glob("*/**/f*.*") if "library" not in it.relative_to(root).parts)
    action = rng.choice(["add", "add", "change", "delete", "rename"]) if files else "add"
    if action == "add":
        name = new_name(rng.choice([".md", ".md", ".jsonl"]))
        write_files(root, {name: content(rng, name)})
    elif action == "change":
        file = rng.choice(files)
        write_files(file.parent, {file.name: content(rng, file.name)})
    elif action == "delete":
        rng.choice(files).unlink()
    else:
        file = rng.choice(files)
        file.rename(root / new_name(file.suffix))


def segments(library):
    return len(open_snapshot(library.path / "index").documents.parts)


@pytest.mark.parametrize(("seed", "merges"), [(0, True), (1, False)])
def test_after_random_changes(tmp_path, monkeypatch, seed, merges):
    rng = random.Random(seed)
    library = build(tmp_path, SHIPS | KEPT, FLEET, {"log.txt": "The Arctic Tern lost her marble."})
    if not merges:
        monkeypatch.setattr(run, "merge_plan", lambda collection: [])
    for _ in range(4):
        for _ in range(7):
            change_something(rng, tmp_path)
        library.update()
    monkeypatch.undo()
    expected = answers(built_afresh(library, tmp_path / "fresh"), QUERIES)
    assert expected["status"].links
    assert answers(library, QUERIES) == expected
    assert library.check() == []
    if not merges:
        unmerged = segments(library)
        library.update()
        assert segments(library) < unmerged
        assert answers(library, QUERIES) == expected


def test_after_a_change_of_ontology_or_language_which_reads_no_document(tmp_path):
    library = build(tmp_path, {**SHIPS, "haus.txt": "Die Häuser in Trondheim"}, FLEET)
    assert found(library, "Häusern") == []
    (tmp_path / "docs").rename(tmp_path / "away")
    write_files(tmp_path, {"ontology.ttl": FLEET + ':Cargo a :Thing ; rdfs:label "herring", "timber" .'})
    library.update()
    assert set(found(library, "concept:herring")) == {"kestrel", "meridian"}
    library.update(language="de")
    assert found(library, "Häusern") == ["haus"]
    (tmp_path / "away").rename(tmp_path / "docs")
    library.update()
    assert answers(library, QUERIES) == answers(built_afresh(library, tmp_path / "fresh"), QUERIES)

    library.update(remove=tmp_path / "ontology.ttl")
    assert (library.status().concepts, library.check()) == (0, [])
    assert answers(library, QUERIES) == answers(built_afresh(library, tmp_path / "plain"), QUERIES)
