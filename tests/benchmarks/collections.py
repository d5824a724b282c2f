"""The judged collections that the benchmarks use, and their libraries.

Each is a folder of the data folder, in BEIR's layout: corpus.jsonl.gz, queries-SPLIT.jsonl, qrels-SPLIT.tsv.
"""

import time
from typing import NamedTuple

from ontolens import Library
from ontolens.evaluation import read_judgments
from ontolens.progress import UNWATCHED
from ontolens.settings import SETTINGS_FILE

_FILMS = "films/ontology.ttl"
_MESH = "ontologies/domain/mesh.ttl"


class Collection(NamedTuple):
    name: str
    ontology: str | None
    """Within the data folder."""
    splits: tuple[str, ...]
    """Figures are reported on the first. Only "dev" may be tuned on."""

    def library(self, data, work, *, embeddings=True, monitor=UNWATCHED):
        """WORK/NAME, built or refreshed, and the seconds that building took. None if it was there already."""
        folder = work / self.name
        if (folder / SETTINGS_FILE).exists():
            library = Library(folder)
            library.update(embeddings=embeddings, monitor=monitor)
            return library, None
        started = time.perf_counter()
        ontologies = [data / self.ontology] if self.ontology else []
        corpus = data / self.name / "corpus.jsonl.gz"
        library = Library.create(folder, ontologies, corpus, embeddings=embeddings, monitor=monitor)
        return library, time.perf_counter() - started

    def judgments(self, library, data, split=None):
        folder, split = data / self.name, split or self.splits[0]
        return read_judgments(library, folder / f"queries-{split}.jsonl", folder / f"qrels-{split}.tsv")


COLLECTIONS = {
    it.name: it
    for it in (
        Collection("films", _FILMS, ("dev",)),
        Collection("films-all", _FILMS, ("dev",)),
        Collection("film-reviews", _FILMS, ("dev",)),
        Collection("nfcorpus", _MESH, ("test", "dev")),
        Collection("scifact", _MESH, ("test", "dev")),
        Collection("cranfield", "ontologies/domain/nasa-thesaurus.ttl", ("test",)),
        Collection("cacm", None, ("test",)),
        Collection("npl", None, ("test",)),
        Collection("capretrieval-zh", None, ("test",)),
    )
}
