"""Builds an index in this process, with the segments and deletions that a test chooses."""

from ontolens.store.commit import Commit, new_file, write_commit, write_lock
from ontolens.store.rows import Row
from ontolens.store.segment import Draft, write_segment
from ontolens.store.snapshot import open_snapshot
from ontolens.store.text_blocks import split_blocks
from ontolens.store.toc import IndexFolder, SegmentRecord
from ontolens.text.languages import language_for


def indexed(path, documents, segment_size, deleted=()):
    """`documents` are pairs of a title and a body, and their rows are their places in that list."""
    folder, records = IndexFolder(path), []
    drafts = [
        Draft(Row("/corpus", 0, 0, record_id=str(row), title=title), split_blocks(body))
        for row, (title, body) in enumerate(documents)
    ]
    with write_lock(folder):
        for base in range(0, len(drafts), segment_size):
            file, batch = new_file(path, "segment"), drafts[base : base + segment_size]
            write_segment(file, batch, language_for("en"))
            gone = [row for row in range(len(batch)) if base + row in deleted]
            records.append(SegmentRecord(file.name, "documents", len(batch), "", gone))
        write_commit(folder, Commit(records=tuple(records)))
    return open_snapshot(path)
