"""How long work reports on itself, and how it is stopped."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ontolens.errors import CancelledError


class Progress(NamedTuple):
    stage: str
    """Words for the user, such as "Reading documents"."""
    done: int = 0
    total: int = 0
    """0 when the amount of work is unknown."""


@dataclass(frozen=True, slots=True)
class Monitor:
    on_progress: Callable[[Progress], None] = lambda progress: None
    cancelled: Callable[[], bool] = lambda: False

    def check(self) -> None:
        if self.cancelled():
            raise CancelledError

    def report(self, stage: str, done: int = 0, total: int = 0) -> None:
        self.check()
        self.on_progress(Progress(stage, done, total))


UNWATCHED = Monitor()
