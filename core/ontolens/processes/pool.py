"""Runs tasks side by side, where a reader that hangs or crashes costs one file."""

import itertools
import queue
import threading
import time
from collections.abc import Callable, Generator, Iterable
from typing import Any, NamedTuple, Self, TypeVar

from ontolens.errors import CancelledError
from ontolens.processes.child import ChildDiedError
from ontolens.processes.worker import Worker
from ontolens.sources import limits

Task = TypeVar("Task")
Result = TypeVar("Result")

_POLL_SECONDS = 0.05


class _Message(NamedTuple):
    value: Any


class _Outcome(NamedTuple):
    worker: Worker
    result: Any
    error: BaseException | None


class WorkerPool:
    """Up to `size` processes, started when there is work for them and kept from one `run` to the next."""

    def __init__(
        self,
        size: int,
        *,
        stall_seconds: float = limits.STALL_SECONDS,
        memory_bytes: int = limits.MEMORY_BYTES,
    ) -> None:
        if size < 1:
            raise ValueError("A pool needs at least one worker.")
        self.size = size
        self._limits = stall_seconds, memory_bytes
        self._workers: list[Worker] = []
        self._idle: list[Worker] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._idle.clear()
        for worker in list(self._workers):
            self._discard(worker)

    def run(
        self,
        function: Callable[[Task], Result],
        tasks: Iterable[Task],
        *,
        cancelled: Callable[[], bool],
        on_message: Callable[[Any], object] | None = None,
    ) -> Generator[tuple[Task, Result], None, None]:
        """Yields each task with `function(task)` as it finishes, drawing tasks only as workers come free.

        When a reader under `read_guarded` crashes or passes a limit, its task starts over in a new worker,
        where that file is unreadable. So a task must be safe to repeat, and may send its messages again.
        Both callbacks run in the calling thread. An error, or leaving the loop, kills the busy workers.
        """
        waiting = iter(tasks)
        events: queue.SimpleQueue[_Message | _Outcome] = queue.SimpleQueue()
        busy: dict[Worker, Task] = {}
        culprits: dict[str, str] = {}

        def start(task: Task) -> None:
            worker = self._take_worker()
            busy[worker] = task
            threading.Thread(
                target=_work, args=(worker, function, task, dict(culprits), events), daemon=True
            ).start()

        def start_waiting() -> None:
            for task in itertools.islice(waiting, self.size - len(busy)):
                start(task)

        def start_over(worker: Worker, path: str, reason: str) -> None:
            culprits[path] = reason
            self._discard(worker)
            start(busy.pop(worker))

        try:
            start_waiting()
            next_look = 0.0
            while busy:
                if cancelled():
                    raise CancelledError
                if time.monotonic() >= next_look:
                    next_look = time.monotonic() + _POLL_SECONDS
                    for worker in list(busy):
                        if breach := worker.breach():
                            start_over(worker, *breach)
                try:
                    event = events.get(timeout=_POLL_SECONDS)
                except queue.Empty:
                    continue
                if isinstance(event, _Message):
                    if on_message:
                        on_message(event.value)
                elif event.worker not in busy:
                    continue  # It was killed for a breach, and its task has started over.
                elif event.error is None:
                    finished = busy.pop(event.worker)
                    self._idle.append(event.worker)
                    start_waiting()
                    yield finished, event.result
                elif isinstance(event.error, ChildDiedError) and (reading := event.worker.board.reading()):
                    start_over(event.worker, reading.path, "crashed its reader")
                else:
                    raise event.error
        finally:
            for worker in busy:
                self._discard(worker)

    def _take_worker(self) -> Worker:
        if self._idle:
            return self._idle.pop()
        self._workers.append(Worker(*self._limits))
        return self._workers[-1]

    def _discard(self, worker: Worker) -> None:
        if worker in self._workers:
            self._workers.remove(worker)
            worker.close()


def _work(
    worker: Worker,
    function: Callable[[Any], Any],
    task: object,
    culprits: dict[str, str],
    events: queue.SimpleQueue[_Message | _Outcome],
) -> None:
    try:
        result = worker.run(function, task, culprits, lambda value: events.put(_Message(value)))
    except BaseException as error:
        events.put(_Outcome(worker, None, error))
    else:
        events.put(_Outcome(worker, result, None))
