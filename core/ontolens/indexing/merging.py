"""Merges small segments and drops deleted rows, since every segment adds to each query's time."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from ontolens.arrays.ops import NO_INTS, Ints
from ontolens.ontology.compiled import CompiledOntology
from ontolens.store.annotations import gather_annotations, write_annotations
from ontolens.store.collection import Collection, Part
from ontolens.store.commit import new_file
from ontolens.store.segment import merge_segments
from ontolens.store.toc import SegmentRecord
from ontolens.text.languages import Language

MAX_SEGMENT_TOKENS = 25_000_000  # bounds the memory that a merge needs
MAX_DELETED_SHARE = 0.2
_GROWTH = 3  # a segment joins smaller ones once they add up to a third of it


def merge_plan(collection: Collection) -> Iterator[list[Part]]:
    """Groups of segments to rewrite as one. A token is rewritten only a logarithmic number of times."""
    group: list[Part] = []
    total = 0
    for part in [*sorted(collection.parts, key=_size), None]:
        if group and (
            part is None or _size(part) > _GROWTH * total or total + _size(part) > MAX_SEGMENT_TOKENS
        ):
            if len(group) > 1 or len(group[0].record.deleted) > MAX_DELETED_SHARE * group[0].record.rows:
                yield sorted(group, key=lambda it: it.base)
            group, total = [], 0
        if part:
            group.append(part)
            total += _size(part)


def merged(
    parts: Sequence[Part],
    collection: Collection,
    folder: Path,
    language: Language,
    ontology: CompiledOntology | None,
) -> SegmentRecord:
    """Concepts are carried over if the ontology that they were found with is given."""
    kept: list[Ints] = [collection.present[it.base : it.base + it.record.rows].nonzero()[0] for it in parts]
    path = new_file(folder, "segment")
    merge_segments(path, [(part.segment, rows) for part, rows in zip(parts, kept, strict=True)], language)
    record = SegmentRecord(path.name, parts[0].record.role, sum(map(len, kept)), "")
    if not ontology:
        return record
    annotated = [(part.annotations, rows) for part, rows in zip(parts, kept, strict=True) if part.annotations]
    concepts = new_file(folder, "concepts")
    write_annotations(concepts, record.rows, *gather_annotations(annotated), ontology.graph, NO_INTS)
    return record.annotated(concepts.name)


def _size(part: Part) -> int:
    return len(part.segment.index.stream) + part.record.rows
