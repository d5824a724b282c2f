"""Runs a search and writes its hits."""

from dataclasses import replace

from ontolens.exporting.files import destination, format_of, write
from ontolens.exporting.tables import Findings, as_csv, as_xlsx
from ontolens.library import Library
from ontolens.options import SearchOptions
from ontolens.progress import UNWATCHED, Monitor
from ontolens.source_changes import PathLike

RESULT_FORMATS = {".csv": "CSV table", ".xlsx": "Excel workbook", ".html": "HTML report"}
REPORT_HITS = 100
_DEFAULTS = SearchOptions()


def export_results(
    library: Library,
    path: PathLike,
    query: str,
    options: SearchOptions = _DEFAULTS,
    monitor: Monitor = UNWATCHED,
    *,
    top: int | None = None,
) -> int:
    """In the format that the suffix names. Returns the number of hits written.

    The options' paging is ignored. Without `top`, a table has every hit, and a report the first 100.
    """
    suffix = format_of(path, RESULT_FORMATS)
    target = destination(library, path)
    if top is None:
        top = REPORT_HITS if suffix == ".html" else library.snapshot.documents.size
    monitor.report("Collecting results")
    result = library.search(query, replace(options, offset=0, top=top), monitor)
    findings = Findings(
        library.settings.name,
        result,
        ", ".join(f"{it.field}:{it.value}" for it in options.filters),
        frozenset(library.work.starred()),
        library.work.notes(),
    )
    if suffix == ".html":
        from ontolens.exporting.report import as_html  # its layout needs networkx

        data = as_html(findings, monitor)
    else:
        data = (as_csv if suffix == ".csv" else as_xlsx)(findings, monitor)
    monitor.check()
    write(target, data)
    return len(result.hits)
