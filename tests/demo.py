"""The demo library, which is the largest real input that the tests have."""

from importlib.resources import files
from pathlib import Path

from ontolens import Library

DEMO = Path(str(files("ontolens_resources") / "demo"))


def build_demo(path, *, ontology=True, references=True, **settings):
    return Library.create(
        path,
        [DEMO / "films.ttl"] if ontology else [],
        [DEMO / "Catalogue", DEMO / "Notes"],
        [DEMO / "Commentaries.jsonl"] if references else [],
        **{"embeddings": False, **settings},
    )
