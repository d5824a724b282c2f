"""Which target each reference document is about."""

from pathlib import Path
from typing import Any

import numpy as np

from ontolens.arrays.file import ArrayFile, write_arrays
from ontolens.arrays.ops import NO_INTS, Ints, group_offsets, narrowest
from ontolens.arrays.strings import StringTable, key_of, string_arrays
from ontolens.store.collection import Collection


def link_basis(targets: Collection, references: Collection, corrections: object) -> int:
    """Changes whenever the links may have."""
    return key_of(
        repr([*(part.record.values() for part in (*targets.parts, *references.parts)), corrections])
    )


def write_links(
    path: Path, targets: Collection, references: Collection, linked: tuple[Ints, Ints], basis: int
) -> None:
    """`linked` pairs rows of references with rows of targets."""
    reference_rows, target_rows = linked
    order = np.lexsort((references.id_ranks[reference_rows], target_rows))
    arrays = {
        "targets": narrowest(target_rows[order]),
        "references": narrowest(reference_rows[order]),
        **string_arrays("ids", [references.ids[row] for row in reference_rows[order].tolist()]),
    }
    write_arrays(
        path, arrays, {"basis": basis, "targets": _layout(targets), "references": _layout(references)}
    )


class Links:
    """Links made for an earlier commit still serve, less those of documents that have gone."""

    def __init__(self, file: ArrayFile | None, targets: Collection, references: Collection) -> None:
        self._places = self._references = target_rows = NO_INTS
        if file:
            self._ids = StringTable(file.arrays, "ids")
            target_rows = _current_rows(file.arrays["targets"], file.meta["targets"], targets)
            reference_rows = _current_rows(file.arrays["references"], file.meta["references"], references)
            self._places = ((target_rows >= 0) & (reference_rows >= 0)).nonzero()[0]
            target_rows, self._references = target_rows[self._places], reference_rows[self._places]
        self._offsets = group_offsets(target_rows, targets.size)
        self.counts: Ints = np.diff(self._offsets)
        """n(d), for each row of the targets."""
        self.most = int(self.counts.max(initial=0))
        self.total = len(target_rows)

    def rows(self, target: int) -> Ints:
        return self._references[self._offsets[target] : self._offsets[target + 1]]

    def ids(self, target: int) -> list[str]:
        places = self._places[self._offsets[target] : self._offsets[target + 1]]
        if not len(places):
            return []
        first = places.item(0)
        stored = self._ids.between(first, places.item(-1) + 1)
        return stored if len(stored) == len(places) else [stored[it] for it in (places - first).tolist()]


def _layout(collection: Collection) -> list[tuple[str, int]]:
    return [(part.record.name, part.record.rows) for part in collection.parts]


def _current_rows(rows: Ints, layout: list[Any], collection: Collection) -> Ints:
    """-1 for a row that has gone. Segments keep their order from commit to commit, and so do the rows."""
    bases = {part.record.name: part.base for part in collection.parts}
    current = np.full(sum(size for _, size in layout), -1, np.int32)
    start = 0
    for name, size in layout:
        if name in bases:
            live = collection.live[bases[name] : bases[name] + size].nonzero()[0]
            current[start + live] = bases[name] + live
        start += size
    return current[rows]
