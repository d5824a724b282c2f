"""Keeps the compiled ontology, and the concepts found with it, in step with the ontology's files."""

import os
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from ontolens.arrays.ops import NO_INTS
from ontolens.indexing.building import BATCH_CHARACTERS, AnnotateTask, annotate_stored
from ontolens.ontology.compiled import CompiledOntology, compile_ontology
from ontolens.ontology.model import Ontology
from ontolens.processes.pool import WorkerPool
from ontolens.progress import Monitor
from ontolens.store.annotations import Mentions, Subjects, join_annotations, write_annotations
from ontolens.store.commit import Commit, new_file
from ontolens.store.toc import IndexFolder, SegmentRecord
from ontolens.text.languages import language_for

_CHARACTERS_PER_TOKEN = 6


def with_current_ontology(
    commit: Commit,
    folder: Path,
    paths: list[str],
    language: str,
    added_names: list[tuple[str, str]],
    monitor: Monitor,
) -> Commit:
    """The commit with its ontology compiled anew, if that is needed. Its segments are as they were."""
    if not paths:
        return replace(commit, ontology="", ontology_inputs={})
    wanted = {"paths": paths, "language": language, "added_names": list(map(list, added_names))}
    before = commit.ontology_inputs
    if all(before.get(name) == value for name, value in wanted.items()):
        is_offline = not all(map(os.path.exists, paths))
        if is_offline or before["stamps"] == _stamps(before["stamps"]):
            return commit
    monitor.report("Loading the ontology")
    from ontolens.ontology.loading import load_ontology  # its parsers are slow to import

    stamps = _stamps(paths)  # taken first, so that an edit during loading is noticed next time
    ontology = _with_names(load_ontology(list(map(Path, paths)), language), added_names)
    monitor.report("Compiling the ontology")
    compiled = new_file(folder, "ontology")
    compile_ontology(ontology, language_for(language), compiled)
    # A missing import may turn up beside the file that wants it.
    watched = [
        *ontology.report.files,
        *(map(os.path.dirname, paths) if ontology.report.missing_imports else ()),
    ]
    return replace(
        commit, ontology=compiled.name, ontology_inputs=wanted | {"stamps": _stamps(watched) | stamps}
    )


def annotated_anew(
    commit: Commit, folder: IndexFolder, pool: WorkerPool, monitor: Monitor
) -> list[SegmentRecord]:
    if not commit.ontology:
        return [record.annotated("") for record in commit.records]
    graph = CompiledOntology(folder.file(commit.ontology)).graph
    tasks = [
        AnnotateTask(folder.path, commit.ontology, record.name, rows)
        for record in commit.records
        for rows in folder.segment(record).index.batches(BATCH_CHARACTERS // _CHARACTERS_PER_TOKEN)
    ]
    records = {record.name: record for record in commit.records}
    pieces: dict[str, dict[range, tuple[Mentions, Subjects]]] = defaultdict(dict)
    for done, (task, piece) in enumerate(pool.run(annotate_stored, tasks, cancelled=monitor.cancelled), 1):
        monitor.report("Finding concepts", done, len(tasks))
        record = records[task.segment]
        pieces[record.name][task.rows] = piece
        if sum(map(len, pieces[record.name])) == record.rows:
            ordered = [
                piece for _, piece in sorted(pieces.pop(record.name).items(), key=lambda it: it[0].start)
            ]
            path = new_file(folder.path, "concepts")
            write_annotations(path, record.rows, *join_annotations(ordered), graph, NO_INTS)
            records[record.name] = record.annotated(path.name)
    return list(records.values())


def _stamps(paths: Iterable[str]) -> dict[str, list[int]]:
    statuses = {path: os.stat(path) for path in paths if os.path.exists(path)}
    return {path: [status.st_size, status.st_mtime_ns] for path, status in statuses.items()}


def _with_names(ontology: Ontology, added: list[tuple[str, str]]) -> Ontology:
    places = [(bisect_left(ontology.iris, iri), iri, name) for iri, name in added]
    known = [(place, name) for place, iri, name in places if ontology.iris[place : place + 1] == [iri]]
    named = np.append(ontology.named, [place for place, _ in known]).astype(np.int32)
    return replace(ontology, names=ontology.names + [name for _, name in known], named=named)
