"""Adding sources to the library, by dialog or by dropping them."""

from collections.abc import Sequence
from enum import Enum
from pathlib import Path

from PySide6.QtWidgets import QWidget

from ontolens_desktop.jobs import Change
from ontolens_desktop.session import Session
from ontolens_desktop.views.library_dialog import LibraryDialog, Tab
from ontolens_desktop.widgets.choosers import choose_files, choose_folder

_ONTOLOGY_SUFFIXES = {".ttl", ".nt", ".nq", ".n3", ".trig", ".owl", ".owx", ".ofn", ".rdf", ".obo", ".jsonld"}


class SourceKind(Enum):
    ONTOLOGY = "Add an ontology…"
    DOCUMENTS = "Add a folder of documents…"
    REFERENCES = "Add a folder of references…"

    @property
    def invitation(self) -> str:
        return self.value


class Sources:
    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def choose(self, kind: SourceKind) -> None:
        title = kind.invitation.rstrip("…")
        if kind is SourceKind.ONTOLOGY:
            choose_files(self._parent, title, lambda paths: self.add(paths, kind))
        else:
            choose_folder(self._parent, title, lambda path: self.add([path], kind))

    def add(self, paths: Sequence[Path], kind: SourceKind | None = None) -> None:
        """A file that is named like an ontology is one, wherever it was dropped. A folder never is."""
        chosen: dict[SourceKind, list[Path]] = {each: [] for each in SourceKind}
        for path in paths:
            if path.is_dir():
                chosen[
                    SourceKind.REFERENCES if kind is SourceKind.REFERENCES else SourceKind.DOCUMENTS
                ].append(path)
            elif Path(path.name.lower().removesuffix(".gz")).suffix in _ONTOLOGY_SUFFIXES:
                chosen[SourceKind.ONTOLOGY].append(path)
            else:
                chosen[kind or SourceKind.DOCUMENTS].append(path)
        self._session.update(
            Change(chosen[SourceKind.ONTOLOGY], chosen[SourceKind.DOCUMENTS], chosen[SourceKind.REFERENCES])
        )

    def show(self, tab: Tab = Tab.SOURCES) -> None:
        LibraryDialog(self._parent, self._session, tab).open()

    def show_unsearchable(self) -> None:
        self.show(Tab.UNSEARCHABLE)
