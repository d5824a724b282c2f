"""Writes that survive a crash, to files that only their owner can read."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


def private_opener(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


@contextmanager
def _creating(path: Path) -> Iterator[BinaryIO]:
    with open(path, "xb", opener=private_opener) as file:
        yield file
        file.flush()
        os.fsync(file.fileno())


def write_synced(path: Path, chunks: Iterable[bytes | memoryview]) -> None:
    """Create a file. Nothing may refer to it until this returns."""
    with _creating(path) as file:
        file.writelines(chunks)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows can't open a folder, and journals its entries anyway
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft to stream into, which takes the file's place only once it is whole."""
    draft = path.with_name(f".{path.name}.{fresh_name()}")
    try:
        with _creating(draft) as file:
            yield file
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def replace_synced(path: Path, data: bytes) -> None:
    """Afterwards, or after a crash, the file is wholly the old one or wholly the new."""
    sync_folder(path.parent)  # whatever the new file refers to must be on disk first
    with replacing(path) as file:
        file.write(data)
    sync_folder(path.parent)


def fresh_name() -> str:
    return os.urandom(8).hex()
