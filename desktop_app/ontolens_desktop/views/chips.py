"""What the query was understood as, and each choice that the user has made about it."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from ontolens.results import QueryConcept
from ontolens_desktop import wording
from ontolens_desktop.search import Search
from ontolens_desktop.widgets.basics import add_action, button, empty_out, label
from ontolens_desktop.widgets.flow import FlowLayout

_MOST_CONCEPTS = 12


class Chips(QWidget):
    def __init__(self, search: Search) -> None:
        super().__init__()
        self._search = search
        self._shown: object = None
        self._flow = FlowLayout()
        self.setLayout(self._flow)
        search.answered.connect(self._show_answer)

    @property
    def has_any(self) -> bool:
        return self._flow.count() > 0

    def _show_answer(self) -> None:
        concepts = self._search.result.concepts
        choices = list(self._choices())
        if (content := (concepts, [name for name, _ in choices])) == self._shown:
            return
        self._shown = content
        empty_out(self._flow)
        if concepts:
            self._flow.addWidget(label("Understood as", "muted"))
        for concept in concepts[:_MOST_CONCEPTS]:
            self._flow.addWidget(self._concept_chip(concept))
        if len(concepts) > _MOST_CONCEPTS:
            self._flow.addWidget(label(f"and {len(concepts) - _MOST_CONCEPTS} more", "muted"))
        for name, undo in choices:
            chip = button(name, undo, "choice", f"{name}\nClick to undo")
            chip.setText(f"{chip.text()}  ×")
            chip.setAccessibleName(f"Undo: {name}")
            self._flow.addWidget(chip)

    def _concept_chip(self, concept: QueryConcept) -> QPushButton:
        chip = button(
            wording.concept(concept), look="class" if concept.is_class else "concept", tip=concept.iri
        )
        menu = QMenu(chip)
        for sense in (concept, *concept.other_senses):
            choose = partial(self._search.choose_sense, concept.text, sense.iri)
            add_action(menu, wording.concept(sense), choose, checked=sense is concept)
        menu.addSeparator()
        add_action(
            menu, f"Treat “{concept.text}” as a word", partial(self._search.choose_sense, concept.text, None)
        )
        chip.setMenu(menu)
        return chip

    def _choices(self) -> Iterator[tuple[str, Callable[[], None]]]:
        search, options = self._search, self._search.options

        def without(field: str, value: object) -> None:
            search.steer(**{field: tuple(each for each in getattr(search.options, field) if each != value)})

        if options.plain:
            yield "As plain words", lambda: search.steer(plain=False)
        for words in options.words:
            yield f"“{words}” as a word", partial(without, "words", words)
        if options.only:
            yield f"Only: {search.names[options.only]}", lambda: search.steer(only="")
        for key in options.ruled_out:
            yield f"Not: {search.names[key]}", partial(without, "ruled_out", key)
        for chosen in options.filters:
            yield f"{chosen.field.capitalize()}: {search.names[chosen]}", partial(without, "filters", chosen)
