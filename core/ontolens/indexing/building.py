"""The work of a worker process: turning files into segments, and finding the concepts in them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from ontolens.arrays.ops import NO_INTS
from ontolens.arrays.strings import key_of
from ontolens.ontology.compiled import CompiledOntology
from ontolens.processes.child import send
from ontolens.semantics.document_concepts import annotate
from ontolens.sources.document import Document, Unreadable
from ontolens.sources.reading import read_guarded
from ontolens.sources.scan import FileStamp
from ontolens.status import SourceRole
from ontolens.store.annotations import Mentions, Subjects, write_annotations
from ontolens.store.commit import new_file
from ontolens.store.rows import RETRY, Row, encode_pages
from ontolens.store.segment import Draft, Segment, analyse_drafts, write_segment
from ontolens.store.text_blocks import split_blocks
from ontolens.store.toc import SegmentRecord
from ontolens.text.languages import language_for

BATCH_CHARACTERS = 4_000_000
ROW_CHARACTERS = 100  # what even an empty row counts for
_REPORT_BYTES = 200_000


class ReadTask(NamedTuple):
    number: int
    folder: Path
    ontology: str
    language: str
    role: SourceRole
    files: Sequence[FileStamp]


class AnnotateTask(NamedTuple):
    folder: Path
    ontology: str
    segment: str
    rows: range


def build_segments(task: ReadTask) -> list[SegmentRecord]:
    """Sends (task number, bytes done) as it goes."""
    records = []
    batch: list[Draft] = []
    characters = 0
    for draft in _drafts(task):
        batch.append(draft)
        characters += ROW_CHARACTERS + sum(map(len, draft.blocks))
        if characters >= BATCH_CHARACTERS:
            records.append(_write(batch, task))
            batch, characters = [], 0
    return [*records, _write(batch, task)] if batch else records


def annotate_stored(task: AnnotateTask) -> tuple[Mentions, Subjects]:
    """From the stored text, so that no file is read again."""
    segment = Segment(task.folder / task.segment)
    drafts = [Draft(segment.rows[row], segment.text.blocks(row)) for row in task.rows]
    mentions, subjects = annotate(analyse_drafts(drafts)[0], _open_ontology(task.folder / task.ontology))
    first = task.rows.start
    return mentions._replace(rows=mentions.rows + first), subjects._replace(rows=subjects.rows + first)


@lru_cache(1)
def _open_ontology(path: Path) -> CompiledOntology:
    return CompiledOntology(path)


def _drafts(task: ReadTask) -> Iterator[Draft]:
    done = reported = 0
    for file in task.files:
        within = 0
        for item in read_guarded(file.path):
            yield _draft(file, item)
            if isinstance(item, Document):
                within = min(within + len(item.text) // (3 if file.path.endswith(".gz") else 1), file.size)
            if done + within > reported + _REPORT_BYTES:
                send((task.number, reported := done + within))
        done += file.size


def _draft(file: FileStamp, item: Document | Unreadable) -> Draft:
    if isinstance(item, Unreadable):
        modified_ns = RETRY if item.temporary else file.modified_ns
        return Draft(Row(file.path, file.size, modified_ns, member=item.member, problem=item.reason), [""])
    row = Row(
        *file,
        record_id=item.record_id,
        member=item.member,
        title=item.title,
        kind=item.kind,
        author=item.author,
        day=item.date.toordinal() if item.date else 0,
        fingerprint=key_of(item.text, key_of(item.title)),
        pages=encode_pages(item.pages),
    )
    return Draft(row, split_blocks(item.text))


def _write(drafts: list[Draft], task: ReadTask) -> SegmentRecord:
    path = new_file(task.folder, "segment")
    tokens = write_segment(path, drafts, language_for(task.language))
    record = SegmentRecord(path.name, str(task.role), len(drafts), "")
    if not task.ontology:
        return record
    ontology, concepts = _open_ontology(task.folder / task.ontology), new_file(task.folder, "concepts")
    write_annotations(concepts, len(drafts), *annotate(tokens, ontology), ontology.graph, NO_INTS)
    return record.annotated(concepts.name)
