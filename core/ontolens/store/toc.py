"""Whoosh's table of contents, made durable and safe to read.

It is a pickle that names `SegmentRecord`, so that class must stay in this module.
"""

import io
import pickle
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from whoosh.codec import base
from whoosh.filedb.filestore import FileStorage, RamStorage
from whoosh.filedb.structfile import StructFile
from whoosh.index import TOC

from ontolens.errors import DamagedIndexError
from ontolens.store.codec import SCHEMA, ArrayCodec
from ontolens.store.segment import Segment

INDEX_NAME = "MAIN"
# Sizes of C types, a byte-order mark and Whoosh's format number. Older formats have loaders of their own,
# which unpickle anything.
_HEADER = bytes.fromhex("040804ffffcfc7ffffff91")


class SegmentRecord(base.Segment):  # type: ignore[misc]
    """What a commit says about one segment."""

    def __init__(
        self, name: str, role: str, rows: int, annotations: str, deleted: Iterable[int] = ()
    ) -> None:
        self.name = name
        self.role = role
        self.rows = rows
        self.annotations = annotations
        """The name of its concept file, or empty with no ontology."""
        self.deleted = frozenset(deleted)

    def values(self) -> tuple[str, str, int, str, list[int]]:
        return self.name, self.role, self.rows, self.annotations, sorted(self.deleted)

    def __reduce__(self) -> tuple[Any, ...]:
        return SegmentRecord, self.values()

    def deleting(self, rows: Iterable[int]) -> "SegmentRecord":
        return SegmentRecord(self.name, self.role, self.rows, self.annotations, self.deleted.union(rows))

    def annotated(self, annotations: str) -> "SegmentRecord":
        return SegmentRecord(self.name, self.role, self.rows, annotations, self.deleted)

    def codec(self) -> ArrayCodec:
        return ArrayCodec()

    def doc_count_all(self) -> int:
        return self.rows

    def deleted_count(self) -> int:
        return len(self.deleted)

    def deleted_docs(self) -> frozenset[int]:
        return self.deleted

    def is_deleted(self, docnum: int) -> bool:
        return docnum in self.deleted


class _RecordUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if (module, name) != (__name__, SegmentRecord.__name__):
            raise pickle.UnpicklingError(f"it names {module}.{name}")
        return lambda *values: values  # a pickle can set attributes on whatever it is handed


class _TocFile(StructFile):  # type: ignore[misc]
    def read_pickle(self) -> list[SegmentRecord]:
        return [SegmentRecord(*values) for values in _RecordUnpickler(self.file).load()]


class IndexFolder(FileStorage):  # type: ignore[misc]
    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self.path = path
        self._segments: dict[str, Segment] = {}

    def segment(self, record: SegmentRecord) -> Segment:
        """Opened once, since a later commit may delete the file."""
        if record.name not in self._segments:
            self._segments[record.name] = Segment(self.file(record.name))
        return self._segments[record.name]

    def file(self, name: str) -> Path:
        if Path(name).name != name:
            raise DamagedIndexError(f"The index names a file outside its folder: {name}")
        return self.path / name

    def open_file(self, name: str, **kwargs: Any) -> _TocFile:
        data = self.file(name).read_bytes()
        if not data.startswith(_HEADER):
            raise pickle.UnpicklingError("its header is wrong")
        return _TocFile(io.BytesIO(data), name=name)

    def latest_generation(self) -> int:
        """-1 before the first commit."""
        return int(TOC._latest_generation(self, INDEX_NAME)) if self.path.is_dir() else -1

    def read_toc(self, generation: int) -> list[SegmentRecord]:
        try:
            return list(TOC.read(self, INDEX_NAME, generation, SCHEMA).segments)
        except OSError:
            raise
        except Exception as error:  # a damaged pickle can raise nearly anything
            raise DamagedIndexError(f"{toc_name(generation)} is damaged: {error}") from error


def toc_bytes(generation: int, records: Sequence[SegmentRecord]) -> bytes:
    memory = RamStorage()  # Whoosh itself would not sync the file
    TOC(SCHEMA, list(records), generation).write(memory, INDEX_NAME)
    return bytes(memory.files[toc_name(generation)])


def toc_name(generation: int) -> str:
    return str(TOC._filename(INDEX_NAME, generation))
