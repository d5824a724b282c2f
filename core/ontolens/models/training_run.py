"""Trains a model on the library's text, or folds new documents into the one that exists."""

import importlib.util
from pathlib import Path

import numpy as np

from ontolens.arrays.file import Arrays
from ontolens.arrays.ops import Floats, Ints, contains
from ontolens.durable import fresh_name
from ontolens.models.background import in_child
from ontolens.models.errors import ModelError
from ontolens.models.methods import METHODS
from ontolens.models.shelf import Shelf
from ontolens.models.stems import StemReader, smooth_idf
from ontolens.models.trained import FORMAT, MODEL_SUFFIX, PACKAGES, TrainedIndex, open_index, trained_index
from ontolens.models.vectors import Chunk, distinct_rows, save_chunks
from ontolens.processes.child import send
from ontolens.processes.worker import ONE_THREAD
from ontolens.progress import Monitor, Progress
from ontolens.store.snapshot import Snapshot

MOST_STEMS = 50_000
SAMPLE_TOKENS = 4_000_000
SMALL_LIBRARY = 200  # documents, up to which any change is worth training again
_MOST_CHANGE = 0.2  # the share of documents that may come and go before the model is trained again
_LONGEST_TEXT = 10_000  # tokens of one document in training


def train(snapshot: Snapshot, kind: str, models: Path, monitor: Monitor) -> None:
    """Afterwards every document has a vector. It costs next to nothing if that is so already."""
    shelf, index = Shelf(models, kind), trained_index(snapshot, kind, models)
    if (index.is_complete and index.is_tidy) if index else not (snapshot.documents.count or shelf.names()):
        return
    if not importlib.util.find_spec(PACKAGES[kind]):
        raise ModelError(
            f"{kind} needs the package {PACKAGES[kind]}, which is not installed. "
            "gensim is available for Python up to 3.13. The other rankers work without it."
        )
    with shelf.locked(monitor):
        monitor.report(METHODS[kind].stage)
        # With more threads, the order of sums, and so the model, would depend on the computer.
        in_child(monitor, _bring_up_to_date, shelf, environment=ONE_THREAD)


def _bring_up_to_date(shelf: Shelf) -> None:
    snapshot = shelf.latest_snapshot()
    if not snapshot.documents.count:
        shelf.keep_only([])
        return
    reader = StemReader(snapshot.documents, snapshot.language)
    rows = distinct_rows(snapshot.documents, snapshot.documents.live.nonzero()[0])
    index = open_index(shelf, snapshot)
    if not (index and _fold_in(shelf, snapshot, reader, index, rows)):
        _train_anew(shelf, snapshot, reader, rows)
    if index := open_index(shelf, snapshot):
        index.tidy(index.model.path.name)


def _fold_in(shelf: Shelf, snapshot: Snapshot, reader: StemReader, index: TrainedIndex, rows: Ints) -> bool:
    """False if the model no longer fits the library."""
    trained_on = index.model.arrays["fingerprints"]
    kept = int(contains(trained_on, snapshot.documents.fingerprints[rows]).sum())
    change = len(trained_on) + len(rows) - 2 * kept
    if change > (_MOST_CHANGE * len(trained_on) if len(rows) > SMALL_LIBRARY else 0):
        return False
    chunks = _chunks(snapshot, reader, index.model.arrays, index.missing_rows())
    if not all(it.codes.any(axis=1).all() for it in chunks):  # a document of new words only
        return False
    save_chunks(shelf, index.model.path.stem, chunks)
    return True


def _train_anew(shelf: Shelf, snapshot: Snapshot, reader: StemReader, rows: Ints) -> None:
    # The rows are in order of a hash, so the first are a fair sample.
    sizes = np.minimum(snapshot.documents.lengths[rows], _LONGEST_TEXT)
    sample = rows[sizes.cumsum() <= SAMPLE_TOKENS]
    counts = reader.texts(sample, reader.vocabulary, _LONGEST_TEXT).counts()
    frequencies = np.bincount(counts.indices, minlength=len(reader.vocabulary))
    chosen = np.sort((-frequencies).argsort(kind="stable")[: min(MOST_STEMS, np.count_nonzero(frequencies))])
    stems, idf = reader.vocabulary[chosen], smooth_idf(frequencies[chosen], len(sample))
    vectors: Floats = np.zeros((0, 1))
    if len(stems):
        vectors = METHODS[shelf.path.name].fit(reader.texts(sample, stems, _LONGEST_TEXT), idf)
    model: Arrays = {
        "stems": stems,
        "idf": idf,
        "vectors": vectors.astype(np.float16),
        "fingerprints": snapshot.documents.fingerprints[rows],
    }
    length = float(np.linalg.norm(vectors, axis=1).mean()) if len(stems) else 0.0
    generation = max((int(it[:8]) for it in shelf.names() if it[:8].isdecimal()), default=0) + 1
    family = f"{generation:08}-{fresh_name()}"
    save_chunks(shelf, family, _chunks(snapshot, reader, model, rows))
    # Written last, so that searches go on with the old model until the new one is whole.
    meta = {"format": FORMAT, "language": snapshot.language.code, "typical_length": length}
    shelf.write(family + MODEL_SUFFIX, model, meta)


def _chunks(snapshot: Snapshot, reader: StemReader, model: Arrays, rows: Ints) -> list[Chunk]:
    chunks, done = [], 0
    vectors = model["vectors"].astype(np.float32)
    for batch in reader.batches(rows):
        send(Progress("Making the documents' vectors", done, len(rows)))
        weights = reader.texts(batch, model["stems"]).tf_idf(model["idf"])
        chunks.append(Chunk.of_documents(snapshot.documents.fingerprints[batch], weights @ vectors))
        done += len(batch)
    return chunks
