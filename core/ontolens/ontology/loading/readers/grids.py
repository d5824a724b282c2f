"""The cells of a CSV file or of a workbook's sheets."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from unicodedata import normalize

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    SheetVisibleEnum,
)

from ontolens.errors import OntologyError
from ontolens.ontology.loading.readers.source import MAX_DECODED_BYTES, Source

MAX_WORKBOOK_BYTES = 2**30
MAX_SHEET_CELLS = 50_000_000
WORKBOOK_MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_SEPARATORS = "\t,;|"
_DECLARED_SEPARATOR = re.compile(r'"?sep=(.)"?\s*$', re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"\d{4,}\.0")  # a year or a code, from a column with gaps that pandas saved
_BARE_SEPARATOR = re.compile(r'[^\W\d]"?[,;|\t]"?[^\W\d]')
_CELL = re.compile(rb'c r="([A-Z]{1,3})(\d{1,9})"[^>/]*>')


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class Grid:
    """Without its empty rows."""

    source: Source
    sheet: str
    rows: list[Row]

    def error(self, cause: str, remedy: str, row: Row) -> OntologyError:
        return self.source.error(
            f'in sheet "{self.sheet}", {cause}' if self.sheet else cause, remedy, row.line
        )

    @cached_property
    def is_plainly_a_table(self) -> bool:
        """Prose has commas too, but not as many on each line, nor with no space after them."""
        if self.sheet:
            return True
        _, alike = Counter(len(row.cells) for row in self.rows).most_common(1)[0]
        is_named_so = bool({".csv", ".tsv"} & {suffix.lower() for suffix in self.source.path.suffixes})
        return 2 * alike > len(self.rows) and (is_named_so or bool(_BARE_SEPARATOR.search(self.source.head)))


def read_grids(source: Source) -> list[Grid]:
    data = source.whole()
    if data is None:
        cause = f"it is no RDF, OWL or OBO file, and a table's limit is {MAX_DECODED_BYTES >> 20} MB"
        raise source.error(cause, "Split it into several files.")
    sheets = _sheets(source, data) if data.startswith(WORKBOOK_MAGIC) else {"": list(_csv_rows(source))}
    grids = [
        Grid(source, name, [row for row in rows if any(map(str.isalnum, "".join(row.cells)))])
        for name, rows in sheets.items()
    ]
    return [grid for grid in grids if grid.rows]


def _csv_rows(source: Source) -> Iterator[Row]:
    with source.text() as stream:
        lines = list(stream)
    comments = len(list(takewhile(lambda line: line.startswith(("# ", "#\n")), lines)))
    lines[:comments] = ["\n"] * comments
    if lines and (declared := _DECLARED_SEPARATOR.match(lines[0])):
        separator, lines[0] = declared[1], "\n"
    else:
        separator = _separator(lines)
    # Most programs that write tabs quote nothing, so a quotation mark there may be plain text.
    plain = separator == "\t" and not _parses(lines, separator)

    line = 1
    try:
        reader = csv.reader(
            _unpadded(lines, separator),
            delimiter=separator,
            skipinitialspace=True,
            strict=True,
            quoting=csv.QUOTE_NONE if plain else csv.QUOTE_MINIMAL,
        )
        for cells in reader:
            yield Row(line, [_text(cell) for cell in cells])
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        remedy = "If it is one, check the quotation marks on that line."
        raise source.error(f"it is not an ontology or a readable table ({error})", remedy, line) from error


def _unpadded(lines: list[str], separator: str) -> Iterator[str]:
    """Spaces after a closing quotation mark are an error to the strict reader."""
    padding = re.compile(rf'" +(?={re.escape(separator)}|$)')
    return (padding.sub('"', line) for line in lines)


def _parses(lines: list[str], separator: str) -> bool:
    try:
        return all(True for _ in csv.reader(_unpadded(lines, separator), delimiter=separator, strict=True))
    except csv.Error:
        return False


def _separator(lines: list[str]) -> str:
    """The one that splits the most rows, and most evenly. `csv.Sniffer` is misled by titles and lists."""
    sample = [line[:2000] for line in islice(filter(str.strip, lines), 60)]

    def fit(separator: str) -> tuple[int, int, int]:
        rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if 3 * widths.total() < len(sample) or not widths:
            return 0, 0, separator == ","
        width, rows_of_that_width = widths.most_common(1)[0]
        return widths.total(), rows_of_that_width, width

    return max(_SEPARATORS, key=fit)


def _sheets(source: Source, data: bytes) -> dict[str, list[Row]]:

    try:
        if data.startswith(WORKBOOK_MAGIC[0]):
            _check_size(source, data)
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
            return {
                sheet.name: _sheet_rows(workbook.get_sheet_by_name(sheet.name, load_merged_cells=True))
                for sheet in workbook.sheets_metadata
                if sheet.visible == SheetVisibleEnum.Visible
            }
    except (
        CalamineError,
        zipfile.BadZipFile,
        RuntimeError,
        ValueError,
        EOFError,
        OSError,
        zlib.error,
    ) as error:
        remedy = "Unpack it if it is a ZIP archive, or save it as CSV or XLSX with no password."
        raise source.error("it is not a workbook that can be read", remedy) from error


def _sheet_rows(sheet: CalamineSheet) -> list[Row]:
    rows = [[_text(cell) for cell in cells] for cells in sheet.to_python(skip_empty_area=False)]
    with suppress(MergedCellsNotSupported):
        for (top, left), (bottom, right) in sheet.merged_cell_ranges:
            for cells in (
                rows[top + 1 : bottom + 1] if left == right else ()
            ):  # it is true of each of its rows
                cells[left : left + 1] = rows[top][left : left + 1]
    return [Row(line, cells) for line, cells in enumerate(rows, 1)]


def _check_size(source: Source, data: bytes) -> None:
    """Calamine sets aside memory for a sheet's whole rectangle, and aborts the program if it can't."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_WORKBOOK_BYTES:
            cause = f"the workbook expands past the limit of {MAX_WORKBOOK_BYTES >> 30} GB"
            raise source.error(cause, "Split it into several files.")
        for name in archive.namelist():
            columns = rows = 0
            for cell in _CELL.finditer(archive.read(name) if "worksheets/" in name else b""):
                column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
                columns, rows = max(columns, column), max(rows, int(cell[2]))
            if columns * rows > MAX_SHEET_CELLS:
                cause = f"a sheet spans more than the limit of {MAX_SHEET_CELLS:,} cells"
                raise source.error(cause, "Delete any stray cells far from the table.")


def _text(cell: object) -> str:
    text = normalize("NFC", str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)).strip()
    return text[:-2] if _WHOLE_NUMBER.fullmatch(text) else text
