"""One run of the indexer. If it is killed, the last commit stands and the next run goes on from it."""

import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from ontolens.errors import DamagedIndexError, LibraryError
from ontolens.indexing.building import BATCH_CHARACTERS, ROW_CHARACTERS, ReadTask, build_segments
from ontolens.indexing.changes import Changes, Rows, find_changes
from ontolens.indexing.corrections import with_moved_links, with_rejections
from ontolens.indexing.merging import merge_plan, merged
from ontolens.indexing.ontology_step import annotated_anew, with_current_ontology
from ontolens.processes.pool import WorkerPool
from ontolens.progress import Monitor
from ontolens.semantics.linking import link_references
from ontolens.settings import INDEX_FOLDER, Settings, read_settings, write_settings
from ontolens.source_changes import drop_unused_graphs
from ontolens.sources.reading import reader_abilities
from ontolens.sources.scan import FileStamp
from ontolens.store.check import faults_in
from ontolens.store.commit import Commit, new_file, sweep, write_commit, write_lock
from ontolens.store.links import link_basis, write_links
from ontolens.store.snapshot import Snapshot, open_snapshot
from ontolens.store.toc import IndexFolder, SegmentRecord
from ontolens.text.languages import language_for
from ontolens.work import UserWork

COMMIT_SECONDS = 3.0
MAX_WORKERS = 8
_FILE_BYTES = 1000  # what opening a file costs, as bytes read
_MIN_TASK_BYTES = 300_000  # less would not repay starting another process


def update_index(library: Path, change: Callable[[Settings], Settings], monitor: Monitor) -> None:
    """Change the settings and refresh. If the ontology can't be loaded, nothing changes."""
    read_settings(library)  # a newer format is refused before anything is touched
    folder = IndexFolder(library / INDEX_FOLDER)
    try:
        with write_lock(folder), WorkerPool(min(os.cpu_count() or 1, MAX_WORKERS)) as pool:
            run = _Run(library, folder, pool, monitor)
            try:
                run.update(change)
            finally:
                pool.close()  # so that no worker is still writing
                run.sweep()
                drop_unused_graphs(library)
    except OSError as error:
        raise LibraryError(
            f"{library} can't be written to: {error.strerror or error}. Its last state is intact."
        ) from error


class _Run:
    def __init__(self, library: Path, folder: IndexFolder, pool: WorkerPool, monitor: Monitor) -> None:
        self._library, self._folder, self._pool, self._monitor = library, folder, pool, monitor
        self._commit = _last_sound_commit(folder)
        self._work = UserWork(library, lambda: self._snapshot(self._commit))

    def update(self, change: Callable[[Settings], Settings]) -> None:
        self.sweep()
        before = read_settings(self._library)
        settings = change(before)
        ontologies = [str(self._library / path) for path in settings.ontologies]
        names = self._work.added_names()
        commit = with_current_ontology(
            self._commit, self._folder.path, ontologies, settings.language, names, self._monitor
        )
        if settings != before:
            write_settings(self._library, settings)
        self._publish(self._corrected(self._converted(commit, settings.language)))

        self._monitor.report("Looking for changes")
        abilities = reader_abilities()
        changes = find_changes(
            self._snapshot(self._commit), settings, retry_unreadable=abilities != commit.abilities
        )
        offline = (*changes.offline, *(path for path in ontologies if not os.path.exists(path)))
        commit = replace(self._commit, skipped=tuple(changes.skipped), offline=offline)
        commit = self._read(_without(commit, changes.gone), changes)
        self._publish(replace(commit, abilities=abilities, inputs=settings.inputs_key()))
        self._pool.close()  # merging and linking need the memory
        self._work.follow_renames(self._snapshot(self._commit))
        self._publish(self._linked(self._corrected(self._merged(self._commit))))

    def sweep(self) -> None:
        """A damaged index is left for `check` to report until a new commit replaces it."""
        if self._commit.generation == self._folder.latest_generation():
            sweep(self._folder, self._commit)

    def _snapshot(self, commit: Commit) -> Snapshot:
        return Snapshot(self._folder.path, commit)

    def _publish(self, commit: Commit) -> None:
        commit = replace(commit, generation=self._commit.generation)
        if commit != self._commit or commit.generation < 0:
            self._commit = write_commit(self._folder, commit)

    def _converted(self, commit: Commit, language: str) -> Commit:
        """With its segments brought over to a new language or ontology."""
        if language != commit.language:
            self._monitor.report("Changing the language")
            collections = self._snapshot(self._commit).collections.values()
            records = [
                merged([it], whole, self._folder.path, language_for(language), None)
                for whole in collections
                for it in whole.parts
            ]
            commit = replace(commit, records=tuple(records), language=language)
        if commit.ontology != self._commit.ontology:
            commit = replace(
                commit, records=tuple(annotated_anew(commit, self._folder, self._pool, self._monitor))
            )
        return commit

    def _read(self, commit: Commit, changes: Changes) -> Commit:
        """Commits now and then, so that searches see the new documents and a kill loses little."""
        batches = [
            (role, it) for role, files in changes.to_read.items() for it in _batches(files, self._pool.size)
        ]
        tasks = [
            ReadTask(number, self._folder.path, commit.ontology, commit.language, *it)
            for number, it in enumerate(batches)
        ]
        total = sum(file.size for task in tasks for file in task.files)
        done: dict[int, int] = {}

        def report(message: tuple[int, int]) -> None:
            done[message[0]] = message[1]
            self._monitor.report("Reading documents", sum(done.values()), total)

        if tasks:
            report((0, 0))
        committed_at = time.monotonic()
        for task, records in self._pool.run(
            build_segments, tasks, cancelled=self._monitor.cancelled, on_message=report
        ):
            replaced = (
                rows for file in task.files for rows in changes.replaced.get((task.role, file.path), ())
            )
            commit = _without(replace(commit, records=(*commit.records, *records)), list(replaced))
            if time.monotonic() > committed_at + COMMIT_SECONDS:
                self._publish(replace(commit, inputs=0))
                committed_at = time.monotonic()
            report((task.number, sum(file.size for file in task.files)))
        return commit

    def _merged(self, commit: Commit) -> Commit:
        snapshot = self._snapshot(commit)
        plans = [(group, it) for it in snapshot.collections.values() for group in merge_plan(it)]
        for done, (group, collection) in enumerate(plans):
            self._monitor.report("Tidying the index", done, len(plans))
            record = merged(group, collection, self._folder.path, snapshot.language, snapshot.ontology)
            gone = {part.record.name for part in group}
            commit = replace(commit, records=(*(it for it in commit.records if it.name not in gone), record))
        return commit

    def _corrected(self, commit: Commit) -> Commit:
        changed = with_rejections(self._snapshot(commit), self._work.rejected_concepts(), self._folder.path)
        return _with_records(commit, changed)

    def _linked(self, commit: Commit) -> Commit:
        snapshot, moves = self._snapshot(commit), self._work.moved_links()
        if snapshot.links_are_current(moves):
            return commit
        linked = with_moved_links(link_references(snapshot, self._monitor), moves, snapshot)
        path = new_file(self._folder.path, "links")
        write_links(
            path,
            snapshot.documents,
            snapshot.references,
            linked,
            link_basis(snapshot.documents, snapshot.references, moves),
        )
        return replace(commit, links=path.name)


def _last_sound_commit(folder: IndexFolder) -> Commit:
    """An empty one if the index is damaged, so that it is built again."""
    try:
        snapshot = open_snapshot(folder.path)
    except DamagedIndexError:
        return Commit()
    return Commit() if faults_in(snapshot) else snapshot.commit


def _with_records(commit: Commit, changed: Iterable[SegmentRecord]) -> Commit:
    records = {it.name: it for it in (*commit.records, *changed)}
    return replace(commit, records=tuple(it for it in records.values() if it.doc_count()))


def _without(commit: Commit, rows: Rows) -> Commit:
    by_segment: dict[str, list[int]] = defaultdict(list)
    for name, run in rows:
        by_segment[name] += run
    return _with_records(
        commit, (it.deleting(by_segment[it.name]) for it in commit.records if it.name in by_segment)
    )


def _batches(files: list[FileStamp], workers: int) -> Iterator[list[FileStamp]]:
    """Enough to keep the workers busy, and each no more than about one segment."""
    total = sum(file.size + _FILE_BYTES for file in files)
    share = max(total // (2 * workers) + 1, _MIN_TASK_BYTES)
    batch: list[FileStamp] = []
    size = 0
    for file in files:
        batch.append(file)
        size += file.size
        if size + len(batch) * _FILE_BYTES >= share or size + len(batch) * ROW_CHARACTERS >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
