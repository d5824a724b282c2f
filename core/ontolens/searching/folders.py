"""Which folder each row's file is in. There are far fewer folders than files to ask questions of."""

import os
from collections import Counter
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from ontolens.arrays.ops import Ints, Mask
from ontolens.paths import is_under
from ontolens.settings import Settings
from ontolens.store.collection import Collection
from ontolens.store.segment import Segment
from ontolens.text.batch import new_numbering, numbered


class Folders:
    """A file that is itself a source counts as a folder of its own."""

    def __init__(self, collection: Collection, sources: frozenset[str]) -> None:
        numbering = new_numbering()

        def read(segment: Segment) -> Ints:
            paths, numbers = segment.rows.shared("path")
            folders = [it if it in sources else it[: it.rfind(os.sep) + 1] for it in paths]
            return numbered(folders, numbering)[numbers]

        self._of_row: Ints = collection.column(read)
        self._paths: list[str] = list(numbering)

    def count(self, rows: Ints | Mask) -> Counter[str]:
        """How many of the rows lie directly in each folder."""
        counts = np.bincount(self._of_row[rows]).tolist()
        return Counter({path: count for path, count in zip(self._paths, counts, strict=False) if count})

    def under(self, folder: str) -> Mask:
        return np.array([is_under(it, folder) for it in self._paths], np.bool_)[self._of_row]


def folders_of(collection: Collection, settings: Settings) -> Folders:
    return collection.derived(_by_sources)(frozenset(root for root, _ in settings.sources()))


def total_under(folder: str, counts: Counter[str]) -> int:
    return sum(count for path, count in counts.items() if is_under(path, folder))


def _by_sources(collection: Collection) -> Callable[[frozenset[str]], Folders]:
    return cache(partial(Folders, collection))
