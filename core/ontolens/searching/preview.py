"""A document's whole text, with the query's words and all its concepts marked."""

import numpy as np

from ontolens.ranking.protocol import Request
from ontolens.results import Concept, Highlight, Preview
from ontolens.searching.documents import info_fields
from ontolens.searching.marks import NO_CONCEPT, Mark, Marker
from ontolens.semantics.query_concepts import understand
from ontolens.semantics.query_text import QueryText
from ontolens.store.collection import Collection, Part
from ontolens.store.rows import decode_pages
from ontolens.store.terms import Field
from ontolens.store.word_index import FIELDS
from ontolens.text.tokens import TOKEN

_NOT_IN_QUERY = -1


def preview(request: Request, collection: Collection, number: int) -> Preview:
    snapshot, ontology = request.snapshot, request.snapshot.ontology
    part, local = collection.locate(number)
    concepts = []
    if ontology:
        text = QueryText(request.query.prose, snapshot.language)
        concepts = [
            it.concept for it in understand(text, ontology, snapshot.documents, request.options).concepts
        ]
    marks = Marker(snapshot, list(request.query.terms), concepts).marks(part, np.array([local]))[0]
    blocks = part.segment.text.blocks(local)
    spans: list[tuple[int, int]] = []
    offset = 0
    for block in blocks:
        request.monitor.check()
        spans += [(offset + it.start(), offset + it.end()) for it in TOKEN.finditer(block)]
        offset += len(block)

    described: dict[int, Concept | None] = {NO_CONCEPT: None}
    highlights: list[Highlight] = []
    for mark in sorted(
        [*_mentions(part, local), *marks], key=lambda it: (it.start, -it.end, it.concept == NO_CONCEPT)
    ):
        if mark.start < 0:
            continue
        if ontology and mark.concept not in described:
            described[mark.concept] = ontology.describe(mark.concept)
        new = Highlight(
            spans[mark.start][0],
            spans[mark.end - 1][1],
            described[mark.concept],
            mark.target != _NOT_IN_QUERY,
        )
        last = highlights[-1] if highlights else None
        if last and (new.start < last.end or (new.start == last.end and new.in_query and last.in_query)):
            highlights[-1] = last._replace(end=max(last.end, new.end), in_query=last.in_query or new.in_query)
        else:
            highlights.append(new)
    row = part.segment.rows[local]
    info = info_fields(collection, number, row, request.settings)
    return Preview(
        **info, text="".join(blocks), pages=tuple(decode_pages(row.pages)), highlights=tuple(highlights)
    )


def _mentions(part: Part, row: int) -> list[Mark]:
    if not part.annotations:
        return []
    index, mentions = part.segment.index, part.annotations.mentions(np.array([row]))
    starts = mentions.positions - (index.field_starts[row * FIELDS + Field.BODY] - index.row_starts[row])
    columns = (starts.tolist(), (starts + mentions.lengths).tolist(), mentions.concepts.tolist())
    return [Mark(start, end, _NOT_IN_QUERY, concept) for start, end, concept in zip(*columns, strict=True)]
