"""What the commands share: progress bars and safe printing."""

import contextlib
import json
import re
import sys
from collections.abc import Iterator

from ontolens.progress import Monitor, Progress

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A document's text must not be able to send the terminal commands."""
    return _CONTROL.sub("\ufffd", text)


def say(text: str = "") -> None:
    print(printable(text))


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextlib.contextmanager
def progress_bars() -> Iterator[Monitor]:
    """On standard error. Nothing is drawn, or even imported, until there is progress to show."""
    stages: list[str] = []
    bars = None
    with contextlib.ExitStack() as stack:

        def show(progress: Progress) -> None:
            nonlocal bars
            is_new = progress.stage not in stages[-1:]
            stages.extend([progress.stage] * is_new)
            if not sys.stderr.isatty():
                if is_new:
                    print(f"{progress.stage}...", file=sys.stderr)
                return
            import rich.console
            import rich.progress

            bars = bars or stack.enter_context(
                rich.progress.Progress(
                    console=rich.console.Console(stderr=True), transient=True, redirect_stdout=False
                )
            )
            if is_new:
                for finished in bars.task_ids:
                    bars.update(finished, total=1, completed=1)
                bars.add_task(progress.stage, total=None)
            bars.update(bars.task_ids[-1], total=progress.total or None, completed=progress.done)

        yield Monitor(show)
