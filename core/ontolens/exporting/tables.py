"""Hits as CSV and XLSX. Text stays text."""

import csv
import datetime
import io
from collections.abc import Iterator
from typing import Any, NamedTuple

from ontolens.exporting.files import ExportError
from ontolens.exporting.markup import writable
from ontolens.progress import Monitor
from ontolens.results import SearchResult

MAX_SHEET_HITS = 1_048_575
MAX_CELL_CHARACTERS = 32_767
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_FIRST_SHEET_DATE = datetime.date(1900, 3, 1)
_COLUMN_WIDTHS = {
    "Rank": 8,
    "Title": 40,
    "Relevance": 12,
    "Relations": 12,
    "Concepts": 12,
    "Importance": 13,
    "Group": 9,
    "References": 13,
    "Starred": 10,
    "Note": 30,
    "Interpretation": 36,
    "Snippet": 80,
    "Page": 10,
    "Type": 12,
    "Author": 18,
    "Date": 12,
    "File": 50,
    "Copies": 20,
    "Document id": 30,
}

Cell = str | float | datetime.date | None


class Findings(NamedTuple):
    """A search, with the user's marks on its hits."""

    library_name: str
    result: SearchResult
    filters: str
    starred: frozenset[str]
    notes: dict[str, str]


def as_csv(findings: Findings, monitor: Monitor) -> bytes:
    """With a byte order mark, without which Excel garbles accents."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMN_WIDTHS)
    for row in _rows(findings, monitor):
        writer.writerow(
            f"'{it}" if isinstance(it, str) and it.lstrip().startswith(_FORMULA_SIGNS) else it for it in row
        )
    return text.getvalue().encode("utf-8-sig")


def as_xlsx(findings: Findings, monitor: Monitor) -> bytes:
    import xlsxwriter

    result = findings.result
    if len(result.hits) > MAX_SHEET_HITS:
        raise ExportError(f"A sheet holds at most {MAX_SHEET_HITS:,} results. Export to CSV instead.")
    output = io.BytesIO()
    book = xlsxwriter.Workbook(output, {"in_memory": True, "default_date_format": "yyyy-mm-dd"})
    # The text format keeps "=1+1" and "007" as they are when the cell is edited.
    as_text, as_score = (book.add_format({"num_format": it}) for it in ("@", "0.000"))
    sheet = book.add_worksheet("Results")
    sheet.write_row(0, 0, _COLUMN_WIDTHS, book.add_format({"bold": True, "bg_color": "#dce8ff"}))
    for column, width in enumerate(_COLUMN_WIDTHS.values()):
        sheet.set_column(column, column, width)
    sheet.freeze_panes(1, 2)
    sheet.autofilter(0, 0, len(result.hits), len(_COLUMN_WIDTHS) - 1)
    for number, row in enumerate(_rows(findings, monitor), 1):
        for column, cell in enumerate(row):
            if isinstance(cell, str) or (isinstance(cell, datetime.date) and cell < _FIRST_SHEET_DATE):
                _write_text(sheet, number, column, str(cell), as_text)
            else:
                sheet.write(number, column, cell, as_score if isinstance(cell, float) else None)

    about = book.add_worksheet("Search")
    about.set_column(0, 1, 30)
    facts = {
        "Query": result.query,
        "Filters": findings.filters,
        "Library": findings.library_name,
        "Ranker": result.ranker,
        "Results": f"{len(result.hits):,} of {result.total:,}",
    }
    for number, fact in enumerate(facts.items()):
        for column, text in enumerate(fact):
            _write_text(about, number, column, writable(text), as_text)
    book.close()
    return output.getvalue()


def _write_text(sheet: Any, row: int, column: int, text: str, style: object) -> None:
    if len(text) > MAX_CELL_CHARACTERS:
        raise ExportError(
            f"Result {row} has a text longer than a cell's limit of {MAX_CELL_CHARACTERS:,} characters. "
            "Export to CSV instead."
        )
    if text.startswith("<r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    elif text:
        sheet.write_string(row, column, text, style)


def _rows(findings: Findings, monitor: Monitor) -> Iterator[list[Cell]]:
    hits = findings.result.hits
    sentences = {it.key: it.text for it in findings.result.interpretations}
    for done, hit in enumerate(hits):
        if done % 500 == 0:
            monitor.report("Writing results", done, len(hits))
        row: list[Cell] = [
            hit.rank,
            hit.title,
            hit.relevance,
            hit.relation_score,
            hit.concept_score,
            hit.importance,
            hit.group,
            None if hit.importance is None else len(hit.references),
            "yes" if hit.id in findings.starred else "",
            findings.notes.get(hit.id, ""),
            sentences.get(hit.supports[0], "") if hit.supports else "",
            hit.snippet,
            hit.page,
            hit.kind,
            hit.author,
            hit.date,
            hit.path,
            "\n".join(hit.copies),
            hit.id,
        ]
        yield [writable(it) if isinstance(it, str) else it for it in row]
