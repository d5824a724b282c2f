"""One immutable file of documents: built from a batch, or merged from others."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ontolens.arrays.file import ArrayFile, write_arrays
from ontolens.arrays.ops import Ints, joined, offsets_of
from ontolens.store.rows import Row, RowTable, row_arrays
from ontolens.store.terms import Field
from ontolens.store.text_blocks import Blocks, TextBlocks, compress_blocks
from ontolens.store.word_index import FIELDS, WordIndex, word_arrays
from ontolens.text.batch import TokenBatch, analyse
from ontolens.text.languages import Language
from ontolens.text.tokens import Gap


class Draft(NamedTuple):
    """A row on its way into a segment."""

    row: Row
    blocks: list[str]


class Segment:
    def __init__(self, path: Path) -> None:
        self.file = ArrayFile(path)
        self.rows = RowTable(self.file.arrays)
        self.index = WordIndex(self.file.arrays)
        self.text = TextBlocks(self.file.arrays)

    def __len__(self) -> int:
        return len(self.rows)


def analyse_drafts(drafts: Sequence[Draft]) -> tuple[TokenBatch, Ints]:
    """The tokens, with `starts` giving each row's fields, and the number of tokens in each block."""
    tokens = analyse(
        [text for draft in drafts for text in (draft.row.searchable_name, draft.row.title, *draft.blocks)]
    )
    first_texts = offsets_of([Field.BODY + len(draft.blocks) for draft in drafts])
    field_texts = first_texts[:-1, None] + np.arange(FIELDS)
    field_starts = np.append(tokens.starts[field_texts], len(tokens.stream))
    tokens.gaps[field_starts[field_starts < len(tokens.stream)]] = Gap.FIELD
    block_tokens = np.delete(np.diff(tokens.starts), field_texts[:, : Field.BODY])
    return replace(tokens, starts=field_starts), block_tokens


def write_segment(path: Path, drafts: Sequence[Draft], language: Language) -> TokenBatch:
    """Returns the tokens, so that concepts are found without a second analysis."""
    tokens, block_tokens = analyse_drafts(drafts)
    arrays = row_arrays([draft.row for draft in drafts])
    arrays |= word_arrays(tokens.words, tokens.stream, tokens.starts, language)
    arrays |= compress_blocks([draft.blocks for draft in drafts], block_tokens).arrays()
    write_arrays(path, arrays, {})
    return tokens


def merge_segments(path: Path, parts: Sequence[tuple[Segment, Ints]], language: Language) -> None:
    """Write the chosen rows of each segment, in order, as one."""
    rows: list[Row] = []
    streams, vocabularies, field_sizes = [], [], []
    for segment, chosen in parts:
        index = segment.index
        every_row = segment.rows.all()
        rows += [every_row[row] for row in chosen.tolist()]
        is_chosen = np.zeros(len(segment), np.bool_)
        is_chosen[chosen] = True
        streams.append(index.stream[is_chosen.repeat(np.diff(index.row_starts))])
        field_sizes.append(np.diff(index.field_starts)[is_chosen.repeat(FIELDS)])
        every_word = index.words.all()
        used = np.bincount(streams[-1], minlength=len(every_word)).nonzero()[0]
        vocabularies.append((used, [every_word[word] for word in used.tolist()]))

    words = sorted({word for _, kept in vocabularies for word in kept})
    numbers = {word: number for number, word in enumerate(words)}
    for place, (used, kept) in enumerate(vocabularies):
        renumbered = np.zeros(used.max(initial=0) + 1, np.int32)
        renumbered[used] = [numbers[word] for word in kept]
        streams[place] = renumbered[streams[place]]

    blocks = [segment.text.take(chosen) for segment, chosen in parts]
    arrays = row_arrays(rows)
    arrays |= word_arrays(words, np.concatenate(streams), offsets_of(joined(field_sizes)), language)
    arrays |= Blocks._make(map(np.concatenate, zip(*blocks, strict=True))).arrays()
    write_arrays(path, arrays, {})
