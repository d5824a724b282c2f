"""What the window runs in child processes. There is no Qt here, and a job may be killed at any time."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ontolens.options import SearchOptions
from ontolens.processes.child import send
from ontolens.progress import Monitor, Progress

if TYPE_CHECKING:
    from ontolens import Library

_PROGRESS_INTERVAL = 0.1
_POLL_MILLISECONDS = 1000


class Change(NamedTuple):
    """A change to a library's sources. The empty change is a refresh."""

    ontologies: Sequence[Path] = ()
    documents: Sequence[Path] = ()
    references: Sequence[Path] = ()
    remove: Sequence[Path] = ()
    language: str | None = None
    embeddings: bool | None = None
    model: str | None = None


def opened(path: Path) -> "Library":
    from ontolens import Library  # the watcher has no need of the engine

    return Library(path)


def reporter() -> Monitor:
    """Sends `Progress` to the window, no more often than it is worth showing."""
    last_stage, last_time = "", 0.0

    def report(progress: Progress) -> None:
        nonlocal last_stage, last_time
        if progress.stage != last_stage or time.monotonic() - last_time > _PROGRESS_INTERVAL:
            last_stage, last_time = progress.stage, time.monotonic()
            send(progress)

    return Monitor(on_progress=report)


def index(path: Path, change: Change) -> None:
    """Sends None once the change is committed. What follows can be stopped, and left to a later run."""
    with opened(path) as library:
        library.update(**change._asdict(), catch_up=False, monitor=reporter())
        send(None)
        library.catch_up(reporter(), download=False)


def rebuild(path: Path) -> None:
    """Models are left to the refresh that follows the opening of a library."""
    with opened(path) as library:
        library.update(catch_up=False, monitor=reporter())


def prepare(path: Path, ranker: str, download: bool) -> list[str]:
    """Build the ranker's model. Returns the names of those that must be downloaded first."""
    from ontolens.models import encoder, reranker
    from ontolens.models.errors import MissingModelError
    from ontolens.models.hub import local_folder

    with opened(path) as library:
        try:
            library.prepare(ranker, reporter(), download=download)
        except MissingModelError:
            if download or os.path.isabs(library.settings.model):
                raise
            needed = {library.settings.model: encoder.LAYOUT}
            needed |= {reranker.MODEL: reranker.LAYOUT} if ranker == "bert-rerank" else {}
            return [name for name, layout in needed.items() if not local_folder(name, layout)]
    return []


def export_search(path: Path, target: Path, query: str, options: SearchOptions) -> int:
    from ontolens.exporting import export_results

    with opened(path) as library:
        return export_results(library, target, query, options, reporter())


def export_rdf(path: Path, target: Path) -> int:
    from ontolens.exporting import export_annotations

    with opened(path) as library:
        return export_annotations(library, target, reporter())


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
