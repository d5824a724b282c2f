"""An indexer, for a process of its own, that is killed or finds the disk full."""

import errno
import itertools
import os
import threading
import time

import psutil

import ontolens.ontology.loading  # noqa: F401  # slow imports are done once, by the fork server
from ontolens import Library
from ontolens.errors import LibraryError
from ontolens.indexing import run
from ontolens.processes.pool import WorkerPool
from ontolens.settings import SETTINGS_FILE
from ontolens.text.dictionary import is_ordinary
from ontolens.text.languages import language_for

is_ordinary("dictionary", language_for("en"))


class InlinePool(WorkerPool):
    """Works in this process, which is quicker, and makes the workers' steps on disk count too."""

    def run(self, function, tasks, **_):
        return ((task, function(task)) for task in tasks)


def index(root):
    sources = (root / "ontology.ttl", root / "docs", root / "refs")
    if (root / "library" / SETTINGS_FILE).exists():
        Library(root / "library").update(*sources)
    else:
        Library.create(root / "library", *sources, embeddings=False)


def index_until(root, mishap, moment, report):
    """A moment is in seconds for "timer", and otherwise counts steps on disk. Reports how it ended."""
    run.COMMIT_SECONDS, run._MIN_TASK_BYTES, run.MAX_WORKERS = 0, 1, 1  # many commits, then a merge
    if mishap != "timer":
        run.WorkerPool = InlinePool
    steps = itertools.count()

    def watch(name):
        real = getattr(os, name)

        def step(*args, **kwargs):
            is_due = next(steps) >= moment
            if is_due and mishap == "kill":
                psutil.Process().kill()
            if is_due and mishap == "full" and name == "fsync":
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*args, **kwargs)

        setattr(os, name, step)

    for name in ("fsync", "replace", "unlink"):
        watch(name)
    if mishap == "timer":
        timer = threading.Timer(moment, psutil.Process().kill)
        timer.daemon = True
        timer.start()
    started = time.monotonic()
    try:
        index(root)
    except LibraryError as error:
        report.send(str(error))
    else:
        report.send((next(steps), time.monotonic() - started))
