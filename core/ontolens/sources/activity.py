"""What a worker's reader is doing, kept in memory that the parent shares.

The worker only writes a few numbers, so a file costs no round trip, and what it wrote outlives a crash.
"""

import mmap
import os
from collections.abc import Mapping
from typing import NamedTuple

_VISIT, _STEPS, _PATH_LENGTH = range(3)
_PATH_START = 24
BOARD_BYTES = 1 << 17  # Room for the longest path that Windows allows.


class Reading(NamedTuple):
    path: str
    visit: int
    """Changes each time the reader is asked for an item."""
    steps: int
    """Changes each time the reader finishes a page or the like."""


class Board:
    def __init__(self, memory: mmap.mmap | bytearray) -> None:
        self._bytes = memoryview(memory)
        self._numbers = self._bytes[:_PATH_START].cast("Q")
        self._visits = 0
        self._path = b""

    def enter(self, path: bytes) -> None:
        if path is not self._path:
            self._path = path
            self._bytes[_PATH_START : _PATH_START + len(path)] = path
            self._numbers[_PATH_LENGTH] = len(path)
        self._visits += 1
        self._numbers[_VISIT] = self._visits

    def leave(self) -> None:
        self._numbers[_VISIT] = 0

    def step(self) -> None:
        self._numbers[_STEPS] += 1

    def reading(self) -> Reading | None:
        """None while the worker is outside any reader."""
        visit, steps, length = self._numbers
        path = bytes(self._bytes[_PATH_START : _PATH_START + length])
        return Reading(os.fsdecode(path), visit, steps) if visit and visit == self._numbers[_VISIT] else None

    def release(self) -> None:
        self._numbers.release()
        self._bytes.release()


# Outside a pool nobody watches, and these stay as they are.
board = Board(bytearray(BOARD_BYTES))
culprits: Mapping[str, str] = {}
"""The files that have already cost a worker, each with its reason."""


def note_progress() -> None:
    """Called by a reader that is slow but not stuck."""
    board.step()
