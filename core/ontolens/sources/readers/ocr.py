"""Reads pictures of text with the Tesseract program, where it is installed."""

import contextlib
import functools
import os
import shutil
import subprocess

from ontolens.sources import reasons
from ontolens.sources.activity import note_progress
from ontolens.sources.compose import compose, numbered
from ontolens.sources.readers import Parts, Stream
from ontolens.sources.readers.typeset import reflow
from ontolens.sources.reasons import RefusedError

_MOST_LANGUAGES = 4
"""Each slows Tesseract down, and more than this means that a package installed them all."""
_NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)


def ocr_languages() -> str:
    """The languages in use, such as "deu+eng". Empty when there is no working Tesseract."""
    program = shutil.which("tesseract")
    if program is None:
        return ""
    try:
        listing = subprocess.run(
            [program, "--list-langs"], capture_output=True, timeout=30, creationflags=_NO_WINDOW, check=True
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    names = [
        name for name in os.fsdecode(listing.stdout).splitlines()[1:] if name not in ("osd", "snum", "equ")
    ]
    return "+".join(names) if len(names) <= _MOST_LANGUAGES else "eng"


@functools.cache
def _command(program: str) -> list[str] | None:
    languages = ocr_languages()
    return [program, "stdin", "stdout", "-l", languages] if languages else None


def ocr_command() -> list[str] | None:
    program = shutil.which("tesseract")
    return _command(program) if program else None


def recognise(command: list[str], image: bytes) -> list[str]:
    """The text of each page. `image` must have an image's signature, or Tesseract takes it for file names."""
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        creationflags=_NO_WINDOW,
    ) as process:
        assert process.stdin is not None
        assert process.stdout is not None
        with contextlib.suppress(BrokenPipeError), process.stdin:
            process.stdin.write(image)
        output = bytearray()
        for line in process.stdout:
            note_progress()
            output += line
    if process.returncode:
        raise RefusedError("holds an image that Tesseract can't read")
    return output.decode("utf-8", "replace").split("\f")


def read_image(stream: Stream) -> Parts:
    command = ocr_command()
    if command is None:
        raise RefusedError(f"is an image or a scan; {reasons.HOW_TO_OCR}")
    pages = reflow(recognise(command, stream.read()))
    yield compose("Image", numbered("page", pages) if any(pages[1:]) else pages[0])
