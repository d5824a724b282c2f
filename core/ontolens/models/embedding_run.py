"""Embeds the documents that have no vectors yet, on all cores, saving as it goes."""

import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ontolens.arrays.ops import Ints
from ontolens.models.embeddings import KIND
from ontolens.models.encoder import LAYOUT, encoder_in
from ontolens.models.hub import obtain
from ontolens.models.shelf import Shelf
from ontolens.models.vectors import Chunk, VectorIndex, save_chunks
from ontolens.processes.pool import WorkerPool
from ontolens.progress import Monitor
from ontolens.store.collection import Collection

SAVE_SECONDS = 10.0
TASK_CHARACTERS = 30_000
_MOST_WORKERS = 16  # each holds a copy of the model
_STAGE = "Embedding documents"


class _Task(NamedTuple):
    model: Path
    fingerprints: list[int]
    documents: list[tuple[str, str]]
    """Titles and texts."""


def embed_library(model: str, models: Path, monitor: Monitor, *, download: bool) -> None:
    """Raises MissingModelError if the model can't be had."""
    shelf = Shelf(models, KIND)
    folder = obtain(model, LAYOUT, monitor, download=download)
    family = encoder_in(folder).family
    with shelf.locked(monitor):
        documents = shelf.latest_snapshot().documents
        rows = np.sort(VectorIndex(shelf, family, documents).missing_rows())
        unsaved: list[Chunk] = []

        def save() -> None:
            save_chunks(shelf, family, unsaved)
            unsaved.clear()
            VectorIndex(shelf, family, documents).tidy()

        done, saved_at = 0, time.monotonic()
        try:
            if len(rows):
                monitor.report(_STAGE, 0, len(rows))
            with WorkerPool(min(os.cpu_count() or 1, _MOST_WORKERS)) as pool:
                for _, chunk in pool.run(
                    _embed, _tasks(folder, documents, rows), cancelled=monitor.cancelled
                ):
                    unsaved.append(chunk)
                    if time.monotonic() > saved_at + SAVE_SECONDS:
                        save()
                        saved_at = time.monotonic()
                    done += len(chunk.counts)
                    monitor.report(_STAGE, done, len(rows))
        finally:
            # A model that failed before its first vector must not cost the vectors of the one before it.
            if done or not len(rows):
                save()


def _tasks(model: Path, documents: Collection, rows: Ints) -> Iterator[_Task]:
    task, size = _Task(model, [], []), 0
    for row in rows.tolist():
        task.fingerprints.append(documents.fingerprints.item(row))
        task.documents.append((documents.row(row).title, documents.text(row)))
        size += sum(map(len, task.documents[-1]))
        if size >= TASK_CHARACTERS:
            yield task
            task, size = _Task(model, [], []), 0
    if task.documents:
        yield task


def _embed(task: _Task) -> Chunk:
    encoder = encoder_in(task.model)
    vectors, spans = zip(*(encoder.embed_document(*it) for it in task.documents), strict=True)
    return Chunk.of_passages(
        np.array(task.fingerprints),
        np.array(list(map(len, spans))),
        np.concatenate(vectors),
        np.concatenate(spans),
    )
