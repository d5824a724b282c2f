"""All of the window's threading. Work runs elsewhere, and its outcome arrives on the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from ontolens.errors import CancelledError, OntolensError
from ontolens.processes.child import Child, ChildDiedError
from ontolens.progress import Monitor, Progress

T = TypeVar("T")
OnError = Callable[[str], object]


class Worker(QObject):
    """One thread. Requests are numbered, and nothing of a cancelled one is ever delivered.

    An error that the user can fix goes to `on_error`. Any other is raised again on the window's thread.
    """

    _posted = Signal(object)

    def __init__(self, parent: QObject, on_error: OnError) -> None:
        super().__init__(parent)
        self._on_error = on_error
        self._executor = ThreadPoolExecutor(max_workers=1)
        self._round = 0
        self._waiting = 0
        self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._waiting > 0

    def submit(self, work: Callable[[Monitor], T], then: Callable[[T], object]) -> None:
        """The newest request wins: earlier ones are cancelled."""
        self.cancel()
        self.enqueue(work, then)

    def enqueue(self, work: Callable[[Monitor], T], then: Callable[[T], object]) -> None:
        """Runs after the earlier requests."""
        if not self._closed:
            self._waiting += 1
            self._executor.submit(self._run, self._round, work, then)

    def cancel(self) -> None:
        self._round += 1
        self._waiting = 0

    def close(self, *, finish: bool = False) -> None:
        """Returns when the thread has ended. With `finish`, waiting work is done first."""
        self._closed = True
        if not finish:
            self.cancel()
        self._executor.shutdown()
        self.cancel()

    def _run(self, round_: int, work: Callable[[Monitor], T], then: Callable[[T], object]) -> None:
        monitor = Monitor(cancelled=lambda: round_ != self._round)
        outcome: Callable[[], object]
        try:
            monitor.check()
            outcome = partial(then, work(monitor))
        except CancelledError:
            return
        except OntolensError as error:
            outcome = partial(self._on_error, str(error))
        except Exception as error:
            outcome = partial(_raise, error)
        self._posted.emit((round_, partial(self._finish, outcome)))

    def _finish(self, outcome: Callable[[], object]) -> None:
        self._waiting -= 1
        outcome()

    def _deliver(self, posted: tuple[int, Callable[[], object]]) -> None:
        round_, callback = posted
        if round_ == self._round:
            callback()


class ProcessWorker(Worker):
    """Can also run a function in a child process, which cancelling kills."""

    ended = Signal()
    """The function returned or failed."""

    def __init__(self, parent: QObject, on_error: OnError) -> None:
        super().__init__(parent, on_error)
        self._child: Child | None = None

    def start(
        self,
        function: Callable[..., object],
        *arguments: object,
        on_message: Callable[[Any], object],
        then: Callable[[Any], object] = lambda _: None,
    ) -> None:
        self.cancel()
        if self._closed:
            return
        round_ = self._round
        child = self._child = Child()

        def post(message: object) -> None:
            self._posted.emit((round_, partial(on_message, message)))

        def work(monitor: Monitor) -> object:
            with child:
                return child.call(function, *arguments, on_message=post)

        self.enqueue(work, then)

    def cancel(self) -> None:
        super().cancel()
        if self._child:
            self._child.kill()

    def _finish(self, outcome: Callable[[], object]) -> None:
        try:
            super()._finish(outcome)
        finally:
            self.ended.emit()


class Task(ProcessWorker):
    """Long work in a child process that sends `Progress`."""

    progressed = Signal()

    def __init__(self, parent: QObject, on_error: OnError) -> None:
        super().__init__(parent, on_error)
        self._latest = Progress("")
        self.ended.connect(self.progressed)

    @property
    def progress(self) -> Progress | None:
        return self._latest if self.busy else None

    def run(
        self, stage: str, function: Callable[..., T], *arguments: object, then: Callable[[T], object]
    ) -> None:
        self.start(function, *arguments, on_message=self._take_progress, then=then)
        self._take_progress(Progress(stage))

    def stop(self) -> None:
        self.cancel()
        self.ended.emit()

    def _take_progress(self, progress: Progress) -> None:
        self._latest = progress
        self.progressed.emit()


class GuardedWorker(Worker):
    """Short calls that may crash or hang, in a child process that is kept from one to the next."""

    def __init__(self, parent: QObject, on_error: OnError, patience: int = 20_000) -> None:
        """A call that takes more than `patience` milliseconds is ended."""
        super().__init__(parent, on_error)
        self._child = Child()
        self._watchdog = QTimer(self, interval=patience, singleShot=True)
        self._watchdog.timeout.connect(self._end_hung_call)

    def call(self, function: Callable[..., T], *arguments: object, then: Callable[[T], object]) -> None:
        """The newest call wins."""

        def work(_: Monitor) -> T:
            try:
                return self._child.call(function, *arguments)
            except (ChildDiedError, CancelledError) as error:
                self._child.close()
                self._child = Child()
                cause = "took too long" if isinstance(error, CancelledError) else "crashed"
                raise ChildDiedError(f"The program that reads this file {cause}.") from error

        self.submit(work, then)
        self._watchdog.start()

    def close(self, *, finish: bool = False) -> None:
        self._watchdog.stop()
        self.cancel()
        self._child.kill()
        super().close()
        self._child.close()

    def _end_hung_call(self) -> None:
        if self.busy:
            self._child.kill()
            self._watchdog.start()  # the newest call may have been waiting behind the one that hung


def _raise(error: Exception) -> None:
    raise error
