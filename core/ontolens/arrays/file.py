"""Named arrays in one immutable, checksummed file that is read through a memory map.

The layout is the magic bytes, a checksum of the rest, a checksum and the length of a JSON header, that
header, and then the arrays, each aligned. Nothing in it is code.
"""

import json
import mmap
import struct
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64, xxh3_64_intdigest

from ontolens.durable import write_synced
from ontolens.errors import DamagedIndexError

Arrays = dict[str, NDArray[Any]]

_MAGIC = b"ONTOLENS"
_PREFACE = struct.Struct("<8sQQQ")
_ALIGNMENT = 64
VERIFIED_ON_OPENING = 16 << 20  # bytes, which take a few milliseconds


def write_arrays(path: Path, arrays: Mapping[str, NDArray[Any]], meta: Mapping[str, Any]) -> None:
    chunks: list[bytes | memoryview] = []
    layout = {}
    size = 0
    for name, array in arrays.items():
        layout[name] = (array.dtype.str, array.shape, size)
        padding = -array.nbytes % _ALIGNMENT
        chunks += [np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, bytes(padding)]
        size += array.nbytes + padding
    header = json.dumps({"meta": meta, "layout": layout, "size": size}).encode()
    header += b" " * (-(_PREFACE.size + len(header)) % _ALIGNMENT)
    checksum = xxh3_64()
    for chunk in chunks:
        checksum.update(chunk)
    preface = _PREFACE.pack(_MAGIC, checksum.intdigest(), xxh3_64_intdigest(header), len(header))
    write_synced(path, [preface, header, *chunks])


class ArrayFile:
    """Opening verifies a small file, and of a large one only the header and the length."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            with path.open("rb") as file:
                self._map = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            magic, self._checksum, header_checksum, length = _PREFACE.unpack_from(self._map)
            self._start = _PREFACE.size + length
            raw_header = self._map[_PREFACE.size : self._start]
            if magic != _MAGIC or xxh3_64_intdigest(raw_header) != header_checksum:
                raise ValueError("its header fails its checksum")
            header = json.loads(raw_header)
            if self._start + header["size"] != len(self._map):
                raise ValueError("it has the wrong length")
            self.meta: dict[str, Any] = header["meta"]
            self.arrays: Arrays = {
                name: np.frombuffer(self._map, dtype, int(np.prod(shape)), self._start + at).reshape(shape)
                for name, (dtype, shape, at) in header["layout"].items()
            }
        except (ValueError, KeyError, TypeError, struct.error) as error:
            raise DamagedIndexError(f"{path.name} is damaged: {error}") from error
        if len(self._map) <= VERIFIED_ON_OPENING:
            self.verify()

    def verify(self) -> None:
        if xxh3_64_intdigest(memoryview(self._map)[self._start :]) != self._checksum:
            raise DamagedIndexError(f"{self.path.name} is damaged: it fails its checksum")
