"""Builds the models that rankers need. Each has a process of its own, so none waits for another."""

from functools import partial

from PySide6.QtCore import QObject

from ontolens.progress import Progress
from ontolens_desktop import jobs
from ontolens_desktop.session import Session
from ontolens_desktop.threads import Task


class Preparation(QObject):
    """Its news comes by the session's `activity_changed`, and its `changed` once a model is ready."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.failures: dict[str, str] = {}
        self.downloads: dict[str, list[str]] = {}
        """By ranker, the models that it awaits the user's leave to download."""
        self.just_built: set[str] = set()
        """Rankers that no search has found lacking since their models were built."""
        self._session = session
        self._tasks: dict[str, Task] = {}
        self._tried: set[str] = set()
        session.activity_changed.connect(self._forget_if_indexing)

    def progress(self, ranker: str) -> Progress | None:
        return self._tasks[ranker].progress if ranker in self._tasks else None

    def need(self, ranker: str) -> None:
        """Only once for each state of the library, or a failure would be tried for ever."""
        self.just_built.discard(ranker)
        if ranker not in self._tried and not self.progress(ranker):
            self.start(ranker)

    def start(self, ranker: str, *, download: bool = False) -> None:
        if ranker not in self._tasks:
            self._tasks[ranker] = self._session.new_task(partial(self._failed, ranker))
        self._tried.add(ranker)
        self.failures.pop(ranker, None)
        self.downloads.pop(ranker, None)
        job = (jobs.prepare, self._session.library.path, ranker, download)
        self._tasks[ranker].run("Preparing the ranker", *job, then=partial(self._ended, ranker))

    def stop(self, ranker: str) -> None:
        if self.progress(ranker):
            self._tasks[ranker].stop()

    def _failed(self, ranker: str, message: str) -> None:
        self.failures[ranker] = message
        self._session.failed.emit(message)
        self._session.read_status()

    def _ended(self, ranker: str, downloads: list[str]) -> None:
        self.downloads[ranker] = downloads
        if not downloads:
            self.just_built.add(ranker)
        self._session.read_status()

    def _forget_if_indexing(self) -> None:
        if self._session.progress and not (self._session.task or self._session.is_catching_up):
            self._tried &= self.failures.keys()
