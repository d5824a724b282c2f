"""What a library holds: its sources, its ontology, and the files that can't be searched."""

from enum import IntEnum
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QMessageBox, QTabWidget, QWidget

from ontolens.status import Status
from ontolens.text.languages import LANGUAGES
from ontolens_desktop import wording
from ontolens_desktop.jobs import Change
from ontolens_desktop.models.table import TextTable, table_view
from ontolens_desktop.session import Session
from ontolens_desktop.widgets.basics import Dialog, button, column, frame, label, message_box, row


class Tab(IntEnum):
    SOURCES = 0
    ONTOLOGY = 1
    UNSEARCHABLE = 2


class LibraryDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, tab: Tab) -> None:
        super().__init__(parent, "Library", 820, 480)
        self._session = session
        self._shown: Status | None = None
        self.sources = TextTable(self, "Source", "Used as", "Holds")
        self.report = TextTable(self, "Loaded", "")
        self.unsearchable = TextTable(self, "File", "Why")

        self.source_list = table_view("Sources", self.sources, (0, 120, 190))
        self.remove = button("Remove…", self._confirm_removal)
        self.source_list.selectionModel().currentChanged.connect(
            lambda now: self.remove.setEnabled(now.isValid())
        )
        self.language = QComboBox()
        self.language.setAccessibleName("Language of the documents")
        self.language.setToolTip("Decides which forms of a word count as the same word")
        for code, name in sorted(LANGUAGES.items(), key=lambda language: language[1]):
            self.language.addItem(name, code)
        self.language.activated.connect(self._change_language)
        self._links = label(look="muted", wrap=True)
        controls = row(self.remove, None, label(self.language.accessibleName()), self.language)

        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName("About the library")
        self.tabs.addTab(frame(column(self.source_list, self._links, controls)), "Sources")
        self.tabs.addTab(table_view("What the ontology holds", self.report, (170, 0)), "Ontology")
        self.tabs.addTab(table_view("Files that are not searchable", self.unsearchable, (0, 360)), "")
        self.tabs.setCurrentIndex(tab)
        closing = row(None, button("Close", self.accept, "primary"))
        self.setLayout(column(self.tabs, closing, spacing=14, margins=(18, 14, 18, 16)))
        session.changed.connect(self._show_status)
        self._show_status()

    def _show_status(self) -> None:
        status = self._session.status
        if status == self._shown:
            return
        self._shown = status
        rows = [(path, "Ontology", "offline" if path in status.offline else "") for path in status.ontologies]
        for source in status.sources:
            holds = wording.count(source.documents, "document") + (" · offline" if source.offline else "")
            rows.append((source.path, source.role.capitalize(), holds))
        self.sources.set_rows(rows)
        self.remove.setEnabled(False)
        self.language.setCurrentIndex(self.language.findData(status.language))
        self._links.setText(wording.reference_set(status))
        self.report.set_rows(_report(status))
        self.unsearchable.set_rows([(path, f"This file {reason}") for path, reason in status.unsearchable])
        self.tabs.setTabText(Tab.UNSEARCHABLE, f"Not searchable ({len(status.unsearchable):,})")

    def _change_language(self) -> None:
        self._session.update(Change(language=self.language.currentData()))

    def _confirm_removal(self) -> None:
        path = self.sources.rows[self.source_list.currentIndex().row()][0]
        box = message_box(self, "Remove a source", f"Remove {path} from the library?\n\nNo file is deleted.")
        box.addButton(QMessageBox.StandardButton.Cancel)
        confirm = box.addButton("Remove", QMessageBox.ButtonRole.AcceptRole)
        confirm.clicked.connect(lambda: self._session.update(Change(remove=[Path(path)])))
        box.open()


def _report(status: Status) -> list[tuple[str, str]]:
    if not status.ontologies:
        return [("Nothing", "The library has no ontology, so it is searched by its words alone.")]
    report = status.ontology
    return [
        ("Concepts", f"{report.concepts:,}"),
        ("Names", f"{report.names:,}"),
        ("Kinds of relation", f"{report.relations:,}"),
        ("Links between concepts", f"{report.edges:,}"),
        ("Languages", ", ".join(report.languages) or "not stated"),
        *(("File", path) for path in report.files),
        *(("Missing import", iri) for iri in report.missing_imports),
    ]
