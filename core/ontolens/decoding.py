"""Bytes to text, in whatever encoding they were saved."""

import chardet

# `chardet.detect` is this and then a guess at the language, which takes twenty times as long.
from chardet.pipeline.orchestrator import _run_pipeline_core

# With DOS, Mac and mainframe code pages as candidates, short Windows-1252 files are often taken for them.
ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO


def encoding_of(data: bytes) -> str:
    """The Python codec that reads `data`. ASCII counts as UTF-8, since `data` may be only a file's start."""
    found = _run_pipeline_core(data, ERAS, len(data) or 1)[0].encoding
    return "utf-8" if found is None or found == "ascii" else found


def decode(data: bytes) -> str:
    """The text of a whole file, without its byte order mark. Bytes that fit no character become U+FFFD."""
    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
