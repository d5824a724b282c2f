"""A short guided tour of the demo. Each step works the real window, and rings what it speaks of."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from ontolens_desktop import demo
from ontolens_desktop.views.details import WHY
from ontolens_desktop.widgets.basics import button, column, label, row

if TYPE_CHECKING:
    from ontolens_desktop.views.workspace import Workspace


class Step(NamedTuple):
    title: str
    text: str
    subject: QWidget
    arrange: Callable[[], object]


class Tour(QFrame):
    def __init__(self, space: "Workspace") -> None:
        super().__init__()
        self.setProperty("look", "tour")
        self.setAccessibleName("Guided tour")
        self._space, self._number = space, 0
        self._steps = _steps(space)
        self._count, self.title, self.text = (
            label(look="section"),
            label(look="strong", wrap=True),
            label(wrap=True),
        )
        self._back = button("Back", lambda: self._go_to(self._number - 1), "link")
        self.next = button("Next", lambda: self._go_to(self._number + 1), "primary")
        head = row(self._count, None, button("End the tour", self.end, "link"), spacing=0)
        foot = row(self._back, None, self.next)
        self.setLayout(column(head, self.title, self.text, foot, spacing=6, margins=(11, 7, 9, 10)))
        self.ring = QFrame(space)
        self.ring.setProperty("look", "ring")
        self.ring.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._follower = QTimer(self, interval=80)  # the subject moves whenever anything round it does
        self._follower.timeout.connect(self._place_ring)
        self.end()

    def start(self) -> None:
        self.show()
        self._follower.start()
        self._go_to(0)

    def end(self) -> None:
        self._follower.stop()
        self.ring.hide()
        self.hide()

    def _go_to(self, number: int) -> None:
        if number == len(self._steps):
            self.end()
            self._space.search_page().box.clear()
            self._space.focus_search()
            return
        self._number, step = number, self._steps[number]
        self._count.setText(f"{number + 1} OF {len(self._steps)}")
        self.title.setText(step.title)
        self.text.setText(step.text)
        self._back.setEnabled(number > 0)
        self.next.setText("Finish" if step is self._steps[-1] else "Next")
        self.next.setAccessibleDescription(f"{step.title}. {step.text}")
        step.arrange()
        self.next.setFocus()
        self._place_ring()

    def _place_ring(self) -> None:
        subject = self._steps[self._number].subject
        self.ring.setGeometry(
            QRect(subject.mapTo(self._space, QPoint()), subject.size()).adjusted(-7, -5, 7, 5)
        )
        self.ring.setVisible(subject.isVisible())
        self.ring.raise_()


def _steps(space: "Workspace") -> list[Step]:
    page = space.page

    def search() -> None:
        space.search_page().box.setText(next(iter(demo.description().examples)))
        page.details.tabs.setCurrentIndex(WHY)

    def compare() -> None:
        search()
        space.show_page(space.compare_page)

    return [
        Step(
            "Ask in plain words",
            "This library has an ontology: a list of things, and how they are related. "
            "The chips show which things it found in your words.",
            page.chips,
            search,
        ),
        Step(
            "One query, several meanings",
            "Each card is one thing you might have meant, and how likely that is. "
            "Try “Only this” on a card: the results follow at once.",
            page.cards,
            search,
        ),
        Step(
            "Relevant first, then important",
            "Results that fit equally well form a group. In it, those most written about come first.",
            page.results,
            search,
        ),
        Step(
            "Every rank has a reason",
            "The graph shows how the result meets your query, and the bars add up to its score. "
            "Preview shows the text itself.",
            page.details,
            search,
        ),
        Step(
            "Set it beside keyword search",
            "BM25 sees only the words. The lines show where each ranker puts the same document.",
            space.compare_page,
            compare,
        ),
        Step(
            "Look through the ontology",
            "Open a branch, or click a neighbour in the graph. "
            "For your own files, choose Library, then New library.",
            space.concepts_page,
            lambda: space.show_page(space.concepts_page),
        ),
    ]
