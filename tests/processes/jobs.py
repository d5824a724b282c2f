"""What the tests run in child processes."""

import ctypes
import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

from ontolens.errors import SourceError
from ontolens.processes.child import send
from ontolens.processes.pool import WorkerPool
from ontolens.sources import formats
from ontolens.sources.activity import note_progress
from ontolens.sources.document import Document
from ontolens.sources.reading import read_guarded

STALL_SECONDS = 0.5


class AwkwardError(Exception):
    def __init__(self, first, second):
        super().__init__(f"{first} {second}")


def chatter(count):
    for number in range(count):
        print("noise", flush=True)
        os.write(1, b"\xff" * 20)
        send(number)
    return sys.stdin.read()


def refuse():
    raise SourceError("no such folder")


def fail_awkwardly():
    raise AwkwardError("two", "parts")


def hang_holding_the_interpreter_lock(_=None):
    send(os.getpid())
    sum(itertools.repeat(0))


def hang_with_a_program(_=None):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as program:
        send(program.pid)
        hang_holding_the_interpreter_lock()


def hang_with_a_pool():
    send(os.getpid())
    with WorkerPool(1) as pool:
        list(pool.run(hang_with_a_program, [0], cancelled=lambda: False, on_message=send))


def _temperamental_reader(stream):
    """Does what the file says."""
    order = stream.read().decode()
    hoard = []
    if order == "hang":
        hang_holding_the_interpreter_lock()
    elif order == "crash":
        ctypes.string_at(1) if sys.platform != "win32" else os.abort()
    elif order == "swell":
        for _ in range(100):
            hoard.append(b"x" * 5_000_000)
            note_progress()
            time.sleep(0.01)
    elif order == "plod":
        for _ in range(15):
            note_progress()
            time.sleep(STALL_SECONDS / 10)
    yield Document(order, "Text")


def read_batch(paths):
    formats.reader_of = lambda _: _temperamental_reader
    items = []
    for path in paths:
        for item in read_guarded(Path(path)):
            items.append(item)
            if item == Document("dawdle", "Text"):
                items.append(len(b"x" * 100_000_000))
                time.sleep(STALL_SECONDS * 1.5)
            elif item == Document("quit", "Text"):
                os._exit(3)
    return items


def process_id(_):
    return os.getpid()
