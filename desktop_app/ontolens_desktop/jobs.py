"""What the window runs in child processes. There is no Qt here, and a job may be killed at any time."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ontolens.processes.child import send
from ontolens.progress import Monitor, Progress

_PROGRESS_INTERVAL = 0.1
_POLL_MILLISECONDS = 1000


class Change(NamedTuple):
    """A change to a library's sources. The empty change is a refresh."""

    ontologies: Sequence[Path] = ()
    documents: Sequence[Path] = ()
    references: Sequence[Path] = ()
    remove: Sequence[Path] = ()
    language: str | None = None
    ranker: str = ""
    """One whose model is to be built as well."""


def index(path: Path, change: Change) -> None:
    """Sends `Progress` messages."""
    from ontolens import Library  # the watcher has no need of the engine

    last_stage, last_time = "", 0.0

    def report(progress: Progress) -> None:
        nonlocal last_stage, last_time
        if progress.stage != last_stage or time.monotonic() - last_time > _PROGRESS_INTERVAL:
            last_stage, last_time = progress.stage, time.monotonic()
            send(progress)

    monitor = Monitor(on_progress=report)
    with Library(path) as library:
        library.update(
            change.ontologies,
            change.documents,
            change.references,
            remove=change.remove,
            language=change.language,
            download=False,
            monitor=monitor,
        )
        if change.ranker:
            library.prepare(change.ranker, monitor, download=False)


def watch(library: Path, sources: Sequence[Path]) -> None:
    """Sends a message whenever the sources may have changed, and one as soon as the watch is set.

    Folders are watched. Single files are polled, since editors replace them, and so is the presence of each
    folder, since a drive comes and goes without an event.
    """
    import watchfiles

    own_folders = (library, library.resolve())

    def is_a_source(change: watchfiles.Change, path: str) -> bool:
        return not any(map(Path(path).is_relative_to, own_folders))

    must_poll = None
    while True:
        before = _stamps(sources)
        changes = watchfiles.watch(
            *filter(os.path.isdir, sources),
            watch_filter=is_a_source,
            step=300,
            debounce=3000,
            rust_timeout=_POLL_MILLISECONDS,
            yield_on_timeout=True,
            ignore_permission_denied=True,
            force_polling=must_poll,
            poll_delay_ms=10_000,
        )
        try:
            for round_number, changed in enumerate(changes):
                if _stamps(sources) != before:
                    break
                if changed or round_number == 0:
                    send(None)
        except (OSError, RuntimeError):
            if must_poll and _stamps(sources) == before:
                raise
            must_poll = True  # most often, the system has run out of watches


def _stamps(sources: Sequence[Path]) -> list[tuple[int, ...]]:
    return [_stamp(path) for path in sources]


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        facts = path.stat()
    except OSError:
        return ()
    identity = (facts.st_dev, facts.st_ino)
    return identity if path.is_dir() else (*identity, facts.st_mtime_ns, facts.st_size)
