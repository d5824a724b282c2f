"""A dialog that finds things as the user types, and hands back the one that they choose."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from ontolens.progress import Monitor
from ontolens_desktop.threads import Worker
from ontolens_desktop.widgets.basics import Dialog, button, column, frame, label, row
from ontolens_desktop.widgets.text import one_line

Found = Sequence[tuple[str, Any]]
"""What to call each thing, and the thing."""


class Picker(Dialog):
    def __init__(
        self,
        parent: QWidget,
        worker: Worker,
        question: str,
        verb: str,
        find: Callable[[str, Monitor], Found],
        then: Callable[[Any], object],
    ) -> None:
        """`find` runs on the worker."""
        super().__init__(parent, verb, 540, 440)
        self._worker, self._find, self._then = worker, find, then
        self._found: Found = ()
        self.box = QLineEdit(placeholderText="Type to find it")
        self.box.setAccessibleName(question)
        self.list = QListWidget()
        self.list.setAccessibleName("Choices")
        self.list.setProperty("look", "bare")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._none = label(look="muted")
        self.confirm = button(verb, self._choose, "primary")
        self.confirm.setDefault(True)
        self.confirm.setEnabled(False)
        panel = frame(column(self.list, margins=(5, 5, 5, 5)), "panel")
        actions = row(self._none, None, button("Cancel", self.reject), self.confirm)
        heading = label(question, "strong", wrap=True)
        self.setLayout(column(heading, self.box, panel, actions, spacing=10, margins=(16, 16, 16, 16)))
        self.box.textChanged.connect(self._look_for)
        self.list.doubleClicked.connect(self._choose)
        self.finished.connect(worker.cancel)
        self._look_for("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up) and self.box.hasFocus():
            self.list.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _look_for(self, text: str) -> None:
        self.confirm.setEnabled(False)  # or a quick Enter would take a choice found for the earlier text
        find = self._find
        self._worker.submit(lambda monitor: find(text, monitor), self._show)

    def _show(self, found: Found) -> None:
        self._found = found
        self.list.clear()
        self.list.addItems([one_line(name) for name, _ in found])
        self.list.setCurrentRow(0)
        self.confirm.setEnabled(bool(found))
        self._none.setText("" if found else "Nothing is found.")

    def _choose(self) -> None:
        self._then(self._found[self.list.currentRow()][1])
        self.accept()
