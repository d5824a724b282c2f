"""The several values that one cell may hold."""

import re
from collections.abc import Set
from unicodedata import normalize

from ontolens.ontology.loading.extraction.values import is_data
from ontolens.ontology.loading.readers.grids import Grid, Row

MAX_CELL_WORDS = 12

Cell = tuple[Row, str]

_SEPARATOR = re.compile(r"[;|\n；、]")
_COMMA = re.compile(
    r"(?:，|,(?!\d| ?(?:inc|ltd|llc|plc|co|corp|jr|sr|the|[a-z]\.[a-z])\b\.?\s*(?:,|$)))(?![^()]{0,80}\))",
    re.I,
)
_PLURAL = re.compile(r".*[^siu]s")


def key_of(name: str) -> str:
    """The same for all spellings that differ only in case, width, spacing or a final full stop."""
    return " ".join(normalize("NFKC", name).casefold().split()).removesuffix(".")


def split_cells(grid: Grid, words: str, cells: list[Cell], names: Set[str]) -> list[Cell]:
    """The values in one relation's cells. `names` are the keys of the things that have a row."""
    texts = {text for _, text in cells}
    splittable = {text for text in texts if key_of(text) not in names and not is_data(text)}
    separator = _SEPARATOR
    if not any(map(_SEPARATOR.search, splittable)):
        doubtful = [(row, text) for row, text in cells if text in splittable and _COMMA.search(text)]
        if doubtful and _are_lists(grid, words, doubtful, len(cells), {*map(key_of, texts), *names}):
            separator = _COMMA
    values = [
        (row, " ".join(value.split()))
        for row, text in cells
        for value in (separator.split(text) if text in splittable else [text])
    ]
    return [
        (row, value) for row, value in values if value and (not _is_long(value) or key_of(value) in names)
    ]


def _is_long(text: str) -> bool:
    return text.count(" ") >= MAX_CELL_WORDS


def _are_lists(grid: Grid, words: str, doubtful: list[Cell], filled: int, alone: Set[str]) -> bool:
    """Tells "Ann Lee, Bo Chan" from "Lee, Ann" by the rest of the column."""
    lists = [[key_of(value) for value in _COMMA.split(text)] for _, text in doubtful]
    if _PLURAL.fullmatch(words) or 2 * sum(not alone.isdisjoint(values) for values in lists) > len(lists):
        return True
    if {values[0] for values in lists} & {values[-1] for values in lists}:
        return True
    is_format = len(lists) == filled > 2 and len(set(map(len, lists))) == 1
    is_rare = 10 * len(lists) < filled
    is_prose = any(_is_long(text) and text.endswith(".") for _, text in doubtful)
    if is_format or is_rare or is_prose:
        return False
    row, text = doubtful[0]
    remedy = "Separate several values with semicolons, or put a semicolon after this one to keep it whole."
    raise grid.error(f'it is unclear whether "{text[:60]}" is one value or several', remedy, row)
