"""Works the real window as a user would, on a small shipyard library."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit

PATIENCE = 60_000
ONTOLOGY = """
@prefix : <http://example.org/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
:Ship a owl:Class ; rdfs:label "ship" .
:Yard a owl:Class ; rdfs:label "yard" .
:Town a owl:Class ; rdfs:label "town" .
:builtBy rdfs:label "built by" . :ownedBy rdfs:label "owned by" . :repairedBy rdfs:label "repaired by" .
:designedBy rdfs:label "designed by" . :near rdfs:label "near" .
:norvik a :Yard ; rdfs:label "Norvik" .
:norvikTown a :Town ; rdfs:label "Norvik" .
:marked a :Yard ; rdfs:label "<b>Keel</b> & Sons" .
:aurora a :Ship ; rdfs:label "Aurora" ; :builtBy :norvik .
:boreas a :Ship ; rdfs:label "Boreas" ; :builtBy :norvik .
:calypso a :Ship ; rdfs:label "Calypso" ; :ownedBy :norvik ; :builtBy :marked .
:dorado a :Ship ; rdfs:label "Dorado" ; :repairedBy :norvik .
:electra a :Ship ; rdfs:label "Electra" ; :designedBy :norvik .
"""
DOCUMENTS = {
    "aurora.md": "# Aurora\n\nAurora is a ship from Norvik. She carries timber.",
    "boreas.md": "# Boreas\n\nBoreas is a ship from Norvik. She carries gravel.",
    "calypso.md": "# Calypso\n\nCalypso is a ship that belongs to Norvik. She carries salt.",
    "dorado.md": "# Dorado\n\nDorado is a ship that Norvik mended.",
    "electra.md": "# Electra\n\nElectra is a ship that Norvik drew.",
    "minutes.txt": "😀😀😀 budget approved for timber",
}
REFERENCES = {
    "first.txt": "Boreas arrived with gravel on a wet morning.",
    "second.txt": "The crew of Boreas spoke well of the gravel trade.",
    "third.txt": "Aurora left with timber.",
}


def write_sources(folder):
    """Returns the ontology, the documents' folder and the references' folder."""
    for name, files in (("fleet", DOCUMENTS), ("logs", REFERENCES)):
        (folder / name).mkdir()
        for file, text in files.items():
            (folder / name / file).write_text(text, encoding="utf-8")
    (folder / "ships.ttl").write_text(ONTOLOGY, encoding="utf-8")
    return folder / "ships.ttl", folder / "fleet", folder / "logs"


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def space(self):
        return self.window.workspace

    @property
    def page(self):
        return self.space.page

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def settle(self):
        self.wait(lambda: self.space and not self.space.session.busy and not self.space.search.busy)

    def open(self, path):
        before = self.space
        self.window.open_at_start(path)
        self.wait(lambda: self.space is not before)
        self.settle()

    def search(self, query):
        self.page.box.setText(query)
        self.settle()

    def titles(self):
        hits = self.page.results.hits
        return [hits.index(row).data() for row in range(hits.rowCount())]

    def select(self, title):
        results = self.page.results
        index = results.hits.index(self.titles().index(title))
        results.scrollTo(index)
        self.qtbot.mouseClick(
            results.viewport(), Qt.MouseButton.LeftButton, pos=results.visualRect(index).center()
        )
        self.settle()

    def shown(self, kind, within=None):
        QApplication.processEvents()
        return [widget for widget in (within or self.window).findChildren(kind) if widget.isVisible()]

    def words(self, within=None):
        return "\n".join(label.text() for label in self.shown(QLabel, within))

    def button(self, start, within=None):
        buttons = self.shown(QAbstractButton, within)
        return next(
            each
            for each in buttons
            if each.text().startswith(start) or each.accessibleName().startswith(start)
        )

    def click(self, start, within=None):
        self.qtbot.mouseClick(self.button(start, within), Qt.MouseButton.LeftButton)
        self.settle()

    def press(self, keys):
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)
        self.qtbot.keySequence(QApplication.focusWidget() or self.window, keys)

    def pick(self, menu, start):
        next(action for action in menu.actions() if action.text().startswith(start)).trigger()
        menu.close()
        self.settle()

    def answer_file_dialog(self, path):
        (dialog,) = self.shown(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    def go_to(self, name):
        tabs = self.space.tabs
        number = [tabs.tabText(each) for each in range(tabs.count())].index(name)
        self.qtbot.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(number).center())
        self.settle()

    def drop(self, paths, onto):
        """Returns what the file manager is told was done with the files."""
        dragged = QMimeData()
        dragged.setUrls([QUrl.fromLocalFile(path) for path in paths])
        place = onto.mapTo(self.space, onto.rect().center())
        rest = (
            Qt.DropAction.MoveAction | Qt.DropAction.CopyAction,
            dragged,
            Qt.MouseButton.LeftButton,
            Qt.KeyboardModifier.ShiftModifier,
        )
        dropping = QDropEvent(QPointF(place), *rest)
        for event in (QDragEnterEvent(QPointF(place), *rest), dropping):
            QApplication.sendEvent(self.space, event)
        return dropping.dropAction()
