"""Writes the results on screen, or the library's annotations, to a file."""

from enum import Enum
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from ontolens_desktop import jobs, wording
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.widgets.basics import add_action
from ontolens_desktop.widgets.choosers import choose_new_file


class Format(Enum):
    """Each is named after its suffix."""

    XLSX = "Results as an Excel workbook…"
    CSV = "Results as CSV…"
    HTML = "Results as an HTML report…"
    TTL = "The library’s annotations as RDF…"


class Exports:
    def __init__(self, parent: QWidget, session: Session, search: Search) -> None:
        self._parent, self._session, self._search = parent, session, search

    def fill_menu(self, menu: QMenu) -> None:
        for form in Format:
            add_action(menu, form.value, partial(self.choose, form)).setEnabled(self._can_write(form))

    def choose(self, form: Format) -> None:
        if not self._can_write(form):
            self._session.failed.emit("Search for something first. Its results are what is exported.")
            return
        suffix, name = form.name.lower(), "annotations" if form is Format.TTL else "results"
        choose_new_file(self._parent, "Export", f"{name}.{suffix}", partial(self._write, form), suffix)

    def _can_write(self, form: Format) -> bool:
        return form is Format.TTL or bool(self._search.result.total and not self._search.result_like)

    def _write(self, form: Format, target: Path) -> None:
        def tell(noun: str, number: int) -> None:
            self._session.told.emit(f"Wrote {wording.count(number, noun)} to {target}")

        library, task = self._session.library.path, self._session.new_task()
        if form is Format.TTL:
            task.run("Exporting", jobs.export_rdf, library, target, then=partial(tell, "statement"))
        else:
            search = (self._search.result.query, self._search.result_options)
            task.run("Exporting", jobs.export_search, library, target, *search, then=partial(tell, "result"))
