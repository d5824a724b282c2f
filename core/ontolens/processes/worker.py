"""A child process whose file readers are watched through shared memory."""

import contextlib
import functools
import mmap
import sys
import tempfile
import time
import uuid
from collections.abc import Callable, Mapping
from typing import Any

import psutil

from ontolens.processes.child import Child
from ontolens.sources import activity
from ontolens.sources.activity import BOARD_BYTES, Board, Reading
from ontolens.sources.limits import describe_size

ONE_THREAD = dict.fromkeys(
    ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
# By default glibc returns a batch's arrays to the system, and the next batch pays to have them cleared.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(256 << 20)}
_LONGEST_GAP = 1.0
"""A longer pause between two looks may mean that the computer slept, which is not the reader's fault."""


class Worker:
    def __init__(self, stall_seconds: float, memory_bytes: int) -> None:
        self._stall_seconds = stall_seconds
        self._memory_bytes = memory_bytes
        with contextlib.ExitStack() as resources:
            self._address: int | str
            descriptors: list[int]
            if sys.platform == "win32":
                self._address, descriptors = f"ontolens-{uuid.uuid4()}", []
            else:
                backing = resources.enter_context(tempfile.TemporaryFile())
                backing.write(bytes(BOARD_BYTES))  # A full disk then fails here, and not as a signal later.
                backing.flush()
                self._address, descriptors = backing.fileno(), [backing.fileno()]
            self.board = Board(resources.enter_context(_map(self._address)))
            resources.callback(self.board.release)
            self._child = resources.enter_context(Child(ONE_THREAD | _KEEP_MEMORY, descriptors))
            self._resources = resources.pop_all()
        self._seen: Reading | None = None
        self._seen_at = 0.0
        self._stalled = 0.0
        self._memory_before: int | None = None

    def run(
        self,
        function: Callable[[Any], Any],
        task: object,
        culprits: Mapping[str, str],
        on_message: Callable[[Any], object],
    ) -> Any:
        return self._child.call(_run_watched, self._address, culprits, function, task, on_message=on_message)

    def close(self) -> None:
        """Kills the process. A pending `run` raises CancelledError."""
        self._resources.close()

    def breach(self) -> tuple[str, str] | None:
        """The file being read and the reason, if its reader has passed a limit. To be called often."""
        previous, reading, now = self._seen, self.board.reading(), time.monotonic()
        self._stalled = self._stalled + min(now - self._seen_at, _LONGEST_GAP) if reading == previous else 0.0
        self._seen, self._seen_at = reading, now
        if reading is None or previous is None or reading.visit != previous.visit:
            self._memory_before = None
            return None
        if self._stalled > self._stall_seconds:
            return (
                reading.path,
                f"kept its reader stuck for more than the limit of {self._stall_seconds:g} seconds",
            )
        # Only growth counts: what the task has gathered from earlier files is not this file's doing.
        memory = self._memory()
        self._memory_before = self._memory_before or memory
        if memory - self._memory_before > self._memory_bytes and self.board.reading() is not None:
            return reading.path, f"needs more memory than the limit of {describe_size(self._memory_bytes)}"
        return None

    def _memory(self) -> int:
        try:
            process = psutil.Process(self._child.pid)
            return sum(member.memory_info().rss for member in (process, *process.children(recursive=True)))
        except psutil.Error:
            return 0


def _map(address: int | str) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, BOARD_BYTES, tagname=str(address))
    return mmap.mmap(int(address), BOARD_BYTES)


@functools.cache
def _shared_board(address: int | str) -> Board:
    return Board(_map(address))


def _run_watched(
    address: int | str, culprits: Mapping[str, str], function: Callable[[Any], Any], task: object
) -> Any:
    activity.board, activity.culprits = _shared_board(address), culprits
    return function(task)
