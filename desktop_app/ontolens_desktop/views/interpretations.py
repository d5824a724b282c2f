"""Every interpretation of the query, with the chosen one drawn large."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from ontolens.diagram import Role
from ontolens.results import Interpretation
from ontolens_desktop import wording
from ontolens_desktop.graphs.view import ZoomView
from ontolens_desktop.search import Search
from ontolens_desktop.widgets.basics import Dialog, button, column, frame, label, message_box, row
from ontolens_desktop.widgets.choosers import choose_new_file


class InterpretationsDialog(Dialog):
    def __init__(self, parent: QWidget, search: Search, key: str = "") -> None:
        super().__init__(parent, "What the query could mean", 1080, 580)
        self._readings = readings = search.result.interpretations

        self.list = QListWidget()
        self.list.setAccessibleName("Interpretations")
        self.list.setProperty("look", "bare")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.addItems([f"{reading.text}\n{_figures(reading)}" for reading in readings])
        left = column(self.list, margins=(6, 6, 6, 6))
        if search.result.more_interpretations:
            note = label("These are the likeliest. There may be more.", "muted", wrap=True)
            note.setMargin(8)
            left.addWidget(note)
        side = frame(left, "panel")
        side.setFixedWidth(300)

        self.view = view = ZoomView("Graph of the interpretation")
        self.title = label(look="heading", wrap=True)
        self.fillers = label(wrap=True)
        self._figures = label(look="muted")
        zooming = row(self._figures, None, *view.zoom_buttons())
        large = frame(column(self.title, zooming, view, self.fillers, margins=(18, 14, 18, 16)), "panel")
        actions = row(
            button("Export as SVG…", lambda: self._export("svg")),
            button("Export as PNG…", lambda: self._export("png")),
            None,
        )
        if len(readings) > 1:
            actions.addWidget(button("Only this", lambda: self._steer(search.keep_only)))
            actions.addWidget(button("Not this", lambda: self._steer(search.rule_out)))
        actions.addWidget(button("Close", self.accept, "primary"))
        self.setLayout(column(row(side, large, spacing=10), actions, spacing=12, margins=(16, 16, 16, 16)))
        self.list.currentRowChanged.connect(self._show)
        self.list.setCurrentRow(next((n for n, reading in enumerate(readings) if reading.key == key), 0))

    def _show(self, number: int) -> None:
        reading = self._readings[number]
        self.title.setText(reading.text)
        self._figures.setText(_figures(reading))
        variables = [node for node in reading.diagram.nodes if node.role is Role.VARIABLE and node.examples]
        self.fillers.setText(
            "\n".join(f"{node.label}, such as {' · '.join(node.examples)}" for node in variables)
        )
        self.view.show_diagram(reading.diagram)

    def _steer(self, steer: Callable[[str, str], None]) -> None:
        reading = self._readings[self.list.currentRow()]
        steer(reading.key, reading.text)
        self.accept()

    def _export(self, suffix: str) -> None:
        choose_new_file(self, "Export the graph", f"interpretation.{suffix}", self._write, suffix)

    def _write(self, path: Path) -> None:
        try:
            self.view.graph.export(path)
        except OSError as error:
            message_box(self, "Export the graph", f"{path} can't be written: {error.strerror}.").open()


def _figures(reading: Interpretation) -> str:
    return f"{wording.percent(reading.probability)} likely · {wording.count(reading.documents, 'document')}"
