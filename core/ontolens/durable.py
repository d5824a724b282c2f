"""Writes that survive a crash, to files that only their owner can read."""

import os
from collections.abc import Iterable
from pathlib import Path


def private_opener(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def write_synced(path: Path, chunks: Iterable[bytes | memoryview]) -> None:
    """Create a file. Nothing may refer to it until this returns."""
    with open(path, "xb", opener=private_opener) as file:
        file.writelines(chunks)
        file.flush()
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    if os.name == "posix":  # Windows can't open a folder, and journals its entries anyway
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_synced(path: Path, data: bytes) -> None:
    """Afterwards, or after a crash, the file is wholly the old one or wholly the new."""
    draft = path.with_name(f".{path.name}.{fresh_name()}")
    try:
        write_synced(draft, [data])
        sync_folder(path.parent)  # whatever the new file refers to must be on disk first
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)
    sync_folder(path.parent)


def fresh_name() -> str:
    return os.urandom(8).hex()
