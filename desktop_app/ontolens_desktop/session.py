"""An open library: it is kept up to date with its sources, and nothing here makes the window wait."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from ontolens import Library
from ontolens.progress import Progress
from ontolens.status import Status
from ontolens_desktop import jobs
from ontolens_desktop.jobs import Change
from ontolens_desktop.preferences import Preferences
from ontolens_desktop.threads import GuardedWorker, OnError, ProcessWorker, Task, Worker

T = TypeVar("T")
_REFRESH = Change()


class Session(QObject):
    changed = Signal()
    """The library's content or status may be different."""
    activity_changed = Signal()
    work_changed = Signal()
    """Some of the user's own work was written."""
    failed = Signal(str)
    told = Signal(str)
    """Something that the user asked for is done."""

    def __init__(self, parent: QObject, library: Library, status: Status, preferences: Preferences) -> None:
        super().__init__(parent)
        self.library = library
        self.status = status
        self.preferences = preferences
        self.progress: Progress | None = None
        """None unless it is indexing."""
        self.is_catching_up = False
        """The change is committed, and only the models are still being brought up to date."""
        self.paused = False
        """The user cancelled indexing, so it does not start again by itself."""
        self.stale = False
        """The last refresh failed."""
        self.unchecked = bool(status.sources or status.ontologies)
        """The sources have not been looked at since the library was opened."""
        self._running = _REFRESH
        self._queue: list[Change] = []
        self._watched: list[Path] = []
        self._indexer = ProcessWorker(self, self._indexing_failed)
        self._indexer.ended.connect(self._indexing_ended)
        self._watcher = ProcessWorker(self, self.failed.emit)
        self._watcher.ended.connect(self._sources_changed)  # even a watch that fails owes the first refresh
        self._workers: list[Worker] = [self._indexer, self._watcher]
        self._status_reader = self.new_worker()
        self._work_keeper = Worker(self, self.failed.emit)
        self._look_for_commits = QTimer(self, interval=2000)
        self._look_for_commits.timeout.connect(self._read_status_if_free)
        self._watch()
        self._kept = preferences.pending_changes(library.path)
        present = {*map(Path, status.ontologies), *(Path(source.path) for source in status.sources)}
        for change in self._kept:  # the first may have been carried out in part
            self.update(change._replace(remove=[path for path in change.remove if path in present]))

    @property
    def task(self) -> Task | None:
        """The latest of those that are running."""
        return next((each for each in self._workers[::-1] if isinstance(each, Task) and each.busy), None)

    @property
    def busy(self) -> bool:
        """Whether anything is under way, apart from watching."""
        return self.unchecked or any(
            worker.busy for worker in (*self._workers, self._work_keeper) if worker is not self._watcher
        )

    def new_worker(self, on_error: OnError | None = None) -> Worker:
        """A thread for calls to the library. It ends with the session."""
        self._workers.append(Worker(self, on_error or self.failed.emit))
        return self._workers[-1]

    def new_task(self, on_error: OnError | None = None) -> Task:
        """Its progress shows at the foot of the window."""
        self._workers.append(task := Task(self, on_error or self.failed.emit))
        task.progressed.connect(self.activity_changed)
        return task

    def new_guarded_worker(self, on_error: OnError) -> GuardedWorker:
        self._workers.append(worker := GuardedWorker(self, on_error))
        return worker

    def read_status(self) -> None:
        """Ends in `changed`."""
        self._status_reader.submit(lambda _: self.library.status(), self._take_status)

    def correct(self, write: Callable[[], object]) -> None:
        """Save a correction, and then index it."""
        self.write_work(write)
        self.read_work(lambda: None, lambda _: self.update())

    def write_work(self, write: Callable[[], object]) -> None:
        """Save some of the user's own work. Writes keep their order, and closing waits for them."""
        self._work_keeper.enqueue(lambda _: write(), lambda _: self.work_changed.emit())

    def read_work(self, read: Callable[[], T], then: Callable[[T], object]) -> None:
        """Sees every write that was asked for before it."""
        self._work_keeper.enqueue(lambda _: read(), then)

    def update(self, change: Change = _REFRESH) -> None:
        """Index the change after any that is under way. A refresh also takes up what was cancelled."""
        if self.paused and change != _REFRESH:
            self._queue.clear()  # the user has moved on from what they cancelled
        self.paused = False
        if change != _REFRESH or not self._queue:
            self._queue.append(change)
        # The change includes a refresh, so it need not wait for one.
        if self.progress is None or self._running == _REFRESH != self._queue[0]:
            self._index_next()
        else:
            self._set_progress(self.progress)

    def cancel_indexing(self) -> None:
        self._indexer.cancel()
        self._queue.insert(0, self._running)
        self.paused = True
        self._indexing_ended()

    def close(self) -> None:
        self._look_for_commits.stop()
        for worker in self._workers:
            worker.close()
        self._work_keeper.close(finish=True)
        self.library.close()

    def _index_next(self) -> None:
        self._running = self._queue.pop(0)
        self.stale = self.unchecked = self.is_catching_up = False
        self._indexer.start(jobs.index, self.library.path, self._running, on_message=self._take_message)
        self._look_for_commits.start()
        self._set_progress(Progress("Looking for changes"))

    def _take_message(self, progress: Progress | None) -> None:
        if progress is None:
            self.is_catching_up, self._running = True, _REFRESH
        self._set_progress(progress or self.progress)

    def _set_progress(self, progress: Progress | None) -> None:
        self.progress = progress
        if progress is None:
            self.is_catching_up = False
        elif self.is_catching_up and self._queue:  # the models give way, and the next run takes them up again
            self._index_next()
        self._keep_pending()
        self.activity_changed.emit()

    def _keep_pending(self) -> None:
        """So that closing the window, or a crash, loses no change that was asked for."""
        waiting = [] if self.progress is None else [self._running, *self._queue]
        pending = [change for change in waiting if change != _REFRESH]
        if pending != self._kept:
            self._kept = pending
            self.preferences.set_pending_changes(self.library.path, pending)

    def _indexing_failed(self, message: str) -> None:
        self.stale = self._running == _REFRESH
        self.failed.emit(message)

    def _indexing_ended(self) -> None:
        self._look_for_commits.stop()
        self.read_status()
        if self._queue and not self.paused:
            self._index_next()
        else:
            self._set_progress(None)

    def _read_status_if_free(self) -> None:
        if not self._status_reader.busy:
            self._status_reader.submit(lambda _: self.library.status(), self._take_status_if_new)

    def _take_status_if_new(self, status: Status) -> None:
        if status != self.status:
            self._take_status(status)

    def _take_status(self, status: Status) -> None:
        self.status = status
        self._watch()
        self.changed.emit()

    def _watch(self) -> None:
        """The watcher's first message starts a refresh, so no change falls between the scan and the watch."""
        sources = [
            self.library.path / path for path in (*self.status.ontologies, *self.status.ontology.files)
        ]
        sources = sorted({*sources, *(Path(source.path) for source in self.status.sources)})
        if sources != self._watched:
            self._watched = sources
            self._watcher.start(jobs.watch, self.library.path, sources, on_message=self._sources_changed)

    def _sources_changed(self, _: None = None) -> None:
        if not self.paused:
            self.update()
