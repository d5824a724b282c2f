"""The likeliest interpretations, side by side."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from ontolens.results import Hit, Interpretation
from ontolens_desktop import theme, wording
from ontolens_desktop.graphs.view import GraphView
from ontolens_desktop.search import Search
from ontolens_desktop.widgets.bar import Bar
from ontolens_desktop.widgets.basics import LineLabel, button, column, icon_button, label, row
from ontolens_desktop.widgets.text import shortened, tooltip

SHOWN = 3
_LONGEST_TITLE = 100


class Card(QFrame):
    enlarged = Signal(str)

    def __init__(self, search: Search) -> None:
        super().__init__()
        self.setProperty("look", "panel")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.key = self._sentence = ""
        self.title = label(look="strong", wrap=True)
        self.probability = label(look="accent")
        self.probability.setToolTip(tooltip("How likely it is that you meant this (η)"))
        self.graph = GraphView("Graph of the interpretation", tallest=92)
        self.only = button("Only this", lambda: search.keep_only(self.key, self._sentence), "link")
        self.rule_out = button("Not this", lambda: search.rule_out(self.key, self._sentence), "link")
        self.enlarge = icon_button("enlarge", "Open large", lambda: self.enlarged.emit(self.key))
        self._bar = Bar(lambda: theme.colours().accent)
        self._count = LineLabel(look="muted")
        top = row(self.title, self.probability)
        top.setStretch(0, 1)
        top.setAlignment(self.probability, Qt.AlignmentFlag.AlignTop)
        foot = row(self._count, None, self.only, self.rule_out, self.enlarge, spacing=3)
        layout = column(self._bar, top, self.graph, foot, spacing=6, margins=(14, 13, 14, 7))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def show_interpretation(self, reading: Interpretation, has_rivals: bool) -> None:
        self.key, self._sentence = reading.key, reading.text
        self.setAccessibleName(f"{reading.text}, {wording.percent(reading.probability)}")
        self.title.setText(shortened(reading.text, _LONGEST_TITLE))
        self.title.setToolTip(tooltip(reading.text))
        self.probability.setText(wording.percent(reading.probability))
        self._bar.set_share(reading.probability)
        self.graph.show_diagram(reading.diagram)
        self._count.setText(wording.count(reading.documents, "document"))
        for steering in (self.only, self.rule_out):
            steering.setVisible(has_rivals)
            steering.setAccessibleName(f"{steering.text()}: {reading.text}")

    def mark(self, marked: bool) -> None:
        if marked != self.property("marked"):
            self.setProperty("marked", marked)
            self.setAccessibleDescription("The selected result supports this" if marked else "")
            self.style().polish(self)
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.enlarged.emit(self.key)


class Cards(QWidget):
    enlarged = Signal(str)
    """The key of an interpretation to open large."""

    def __init__(self, search: Search) -> None:
        super().__init__()
        self._search = search
        self._wanted = True
        self.cards = [Card(search) for _ in range(SHOWN)]
        self.setLayout(row(*self.cards, spacing=10))
        for card in self.cards:
            card.enlarged.connect(self.enlarged)
        search.answered.connect(self._show_answer)
        self.hide()

    @property
    def are_telling(self) -> bool:
        """Interpretations that no hit supports say nothing about the hits, and would only take their room."""
        result = self._search.result
        return any(reading.documents or not result.total for reading in result.interpretations[:SHOWN])

    def toggle(self) -> None:
        """On a small screen, the results can have their room."""
        self._wanted = not self._wanted
        self.setVisible(self._wanted and self.are_telling)

    def mark_supported(self, hit: Hit) -> None:
        for card in self.cards:
            card.mark(card.key in hit.supports)

    def _show_answer(self) -> None:
        readings = self._search.result.interpretations
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(readings))
            if place < len(readings):
                card.show_interpretation(readings[place], has_rivals=len(readings) > 1)
                card.mark(False)
        self.setVisible(self._wanted and self.are_telling)
