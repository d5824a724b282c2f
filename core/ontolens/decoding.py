"""Bytes to text, in whatever encoding they were saved."""

import chardet


def encoding_of(data: bytes) -> str:
    """The Python codec that reads `data`. ASCII counts as UTF-8, since `data` may be only a file's start."""
    found = chardet.detect(
        data, max_bytes=len(data) or 1, prefer_superset=not data.isascii(), compat_names=False
    )
    return "utf-8" if found["encoding"] in (None, "ascii") else str(found["encoding"])


def decode(data: bytes) -> str:
    """The text of a whole file, without its byte order mark. Bytes that fit no character become U+FFFD."""
    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
