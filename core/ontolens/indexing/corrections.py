"""Applies the user's corrections to what the machine found."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from ontolens.arrays.ops import Ints, contains, pack
from ontolens.store.annotations import gather_annotations, write_annotations
from ontolens.store.commit import new_file
from ontolens.store.snapshot import Snapshot
from ontolens.store.toc import SegmentRecord


def with_rejections(
    snapshot: Snapshot, rejections: list[tuple[str, str]], folder: Path
) -> Iterator[SegmentRecord]:
    """New records for the segments whose rejected concepts have changed."""
    if not snapshot.ontology:
        return
    documents, graph = snapshot.documents, snapshot.ontology.graph
    pairs = [(documents.rows_by_id.get(document_id), graph.find(iri)) for document_id, iri in rejections]
    known = np.array(sorted(pair for pair in pairs if None not in pair), np.int64).reshape(-1, 2)
    for record, _, annotations, base in documents.parts:
        rows, concepts = known[(base <= known[:, 0]) & (known[:, 0] < base + record.rows)].T
        rejected = pack(rows - base, concepts)
        if annotations and not np.array_equal(rejected, annotations.rejected):
            path = new_file(folder, "concepts")
            found = gather_annotations([(annotations, np.arange(record.rows))])
            write_annotations(path, record.rows, *found, graph, rejected)
            yield record.annotated(path.name)


def with_moved_links(
    linked: tuple[Ints, Ints], moves: dict[str, str | None], snapshot: Snapshot
) -> tuple[Ints, Ints]:
    """`linked` pairs rows of references with rows of targets."""
    targets = {
        row: snapshot.documents.rows_by_id.get(target or "", -1)
        for reference, target in moves.items()
        if (row := snapshot.references.rows_by_id.get(reference)) is not None
    }
    moved_references, moved_targets = np.array(sorted(targets.items()), np.int64).reshape(-1, 2).T
    stays, is_linked = ~contains(moved_references, linked[0]), moved_targets >= 0
    return np.append(linked[0][stays], moved_references[is_linked]), np.append(
        linked[1][stays], moved_targets[is_linked]
    )
