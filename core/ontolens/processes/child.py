"""Runs functions in another Python process.

Unlike `multiprocessing`, it never imports the caller's `__main__`, so a script needs no main guard.
Functions, arguments and results are pickled, so a function must belong to a module that the child can import.
"""

import contextlib
import os
import pickle
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, Self, TypeVar

from ontolens.errors import CancelledError, OntolensError
from ontolens.processes.family import Family

Result = TypeVar("Result")

_MESSAGE, _RESULT, _ERROR = range(3)
_READY = b"ontolens child ready\n"
_LENGTH_BYTES = 8
_ERROR_TAIL_BYTES = 4000


class ChildDiedError(OntolensError):
    """A child process ended in the middle of a call. A note holds the last that it printed."""


class Child:
    """One process, started by the first call and kept for later ones. One call runs at a time."""

    def __init__(self, environment: Mapping[str, str] | None = None, descriptors: Sequence[int] = ()) -> None:
        """`environment` adds to this process's own. `descriptors` stay open in the child (not on Windows)."""
        self._environment = environment or {}
        self._descriptors = descriptors
        self._family: Family | None = None
        self._killed = False
        self._state_lock = threading.Lock()
        self._call_lock = threading.Lock()
        self._files = contextlib.ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def pid(self) -> int | None:
        return self._family.process.pid if self._family else None

    def call(
        self,
        function: Callable[..., Result],
        *args: object,
        on_message: Callable[[Any], object] | None = None,
    ) -> Result:
        """Returns what `function(*args)` returns in the child, or raises what it raises.

        `on_message` is called in this thread with each value that the function passes to `send`.
        """
        request = pickle.dumps((function, args), pickle.HIGHEST_PROTOCOL)
        with self._call_lock:
            try:
                kind, value = self._exchange(request, on_message)
            except BaseException:
                self.kill()  # Its answer would otherwise be taken for that of the next call.
                raise
        if kind == _ERROR:
            raise value
        result: Result = value
        return result

    def kill(self) -> None:
        """Ends the child and its descendants, from any thread. Calls then raise CancelledError."""
        with self._state_lock:
            self._killed = True
            if self._family:
                self._family.kill()

    def close(self) -> None:
        self.kill()
        with self._call_lock, contextlib.suppress(OSError):  # A request may be left unsent in a broken pipe.
            self._files.close()

    def _exchange(self, request: bytes, on_message: Callable[[Any], object] | None) -> tuple[int, Any]:
        with self._state_lock:
            if self._killed:
                raise CancelledError
            is_new = self._family is None
            family = self._family = self._family or self._start()
        requests, replies = family.process.stdin, family.process.stdout
        assert requests is not None
        assert replies is not None
        if is_new:  # Skips whatever was printed while Python started.
            any(line.endswith(_READY) for line in replies)
        with contextlib.suppress(OSError):
            _write(requests, request)
        while (reply := _read(replies)) and not self._killed:
            kind, value = pickle.loads(reply)
            if kind != _MESSAGE:
                return kind, value
            if on_message:
                on_message(value)
        raise CancelledError if self._killed else self._death(family)

    def _start(self) -> Family:
        self._errors = self._files.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        family = Family(
            [sys.executable, "-P", "-c", f"from {__name__} import _serve; _serve()"],
            {**os.environ, **self._environment, "PYTHONPATH": os.pathsep.join(_import_path())},
            self._errors,
            self._descriptors,
        )
        for pipe in filter(None, (family.process.stdin, family.process.stdout)):
            self._files.enter_context(pipe)
        return family

    def _death(self, family: Family) -> ChildDiedError:
        with contextlib.suppress(subprocess.TimeoutExpired):
            family.process.wait(1)
        error = ChildDiedError(
            f"A background process ended unexpectedly (status {family.process.returncode}). "
            "The computer may have run out of memory."
        )
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _ERROR_TAIL_BYTES))
        error.add_note(self._errors.read().decode(errors="replace"))
        return error


def _import_path() -> list[str]:
    """This process's own, less the current folder, where anyone's files may lie."""
    home = str(Path(__file__).parents[2])
    return [
        entry
        for entry in map(str, sys.path)
        if entry == home or (os.path.isabs(entry) and os.path.realpath(entry) != os.path.realpath(os.curdir))
    ]


def _write(pipe: IO[bytes], frame: bytes) -> None:
    pipe.write(len(frame).to_bytes(_LENGTH_BYTES))
    pipe.write(frame)
    pipe.flush()


def _read(pipe: IO[bytes]) -> bytes:
    """Empty if the other side has gone."""
    header = pipe.read(_LENGTH_BYTES)
    length = int.from_bytes(header) if len(header) == _LENGTH_BYTES else 0
    frame = pipe.read(length)
    return frame if len(frame) == length else b""


# All that follows runs in the child.

_replies: IO[bytes] | None = None
_reply_lock = threading.Lock()


def send(message: object) -> None:
    """Passes a value to the caller's `on_message`. Outside a child process it does nothing."""
    _reply(_MESSAGE, message)


def _reply(kind: int, value: object) -> None:
    if _replies is not None:
        frame = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
        with _reply_lock:
            _write(_replies, frame)


def _serve() -> None:
    global _replies
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The pipes move to private descriptors, out of reach of libraries that print or read.
    requests, _replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    _replies.write(_READY)
    _replies.flush()
    while request := _read(requests):
        try:
            _reply(_RESULT, _run(request))
        except Exception as error:
            _reply(_ERROR, _portable(error))


def _run(request: bytes) -> object:
    function, args = pickle.loads(request)
    return function(*args)


def _portable(error: Exception) -> Exception:
    """A copy that is sure to unpickle, with the child's traceback as a note."""
    copy: Exception
    try:
        copy = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    if not isinstance(error, OntolensError | CancelledError):
        copy.add_note("In the child process:\n" + "".join(traceback.format_exception(error)))
    return copy
