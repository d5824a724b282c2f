"""Sliders that re-rank as they move."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QSlider

from ontolens_desktop import wording
from ontolens_desktop.search import Search
from ontolens_desktop.widgets.basics import button, label, row
from ontolens_desktop.widgets.text import tooltip

_MOST_GROUPS = 20


class Tuning(QFrame):
    def __init__(self, search: Search) -> None:
        super().__init__()
        self.setProperty("look", "panel")
        self._search = search
        self.delta = _slider("Weight of relations", "δ: how much relations count against concepts", 0, 100)
        self.groups = _slider(
            "Relevance groups", "k: with fewer groups, importance decides more", 1, _MOST_GROUPS
        )
        self.delta.setSingleStep(5)
        self.delta.valueChanged.connect(lambda value: search.steer(delta=value / 100))
        self.groups.valueChanged.connect(lambda value: search.steer(groups=value))
        self._delta_value, self._groups_value = label(look="muted"), label(look="muted")
        self._delta_value.setFixedWidth(70)
        self._groups_value.setFixedWidth(90)
        self.reset = button("Reset", lambda: search.steer(delta=None, groups=None), "link")
        weight = (label(self.delta.accessibleName()), self.delta, self._delta_value)
        grouping = (label(self.groups.accessibleName()), self.groups, self._groups_value)
        self.setLayout(row(*weight, *grouping, self.reset, spacing=12, margins=(14, 7, 10, 7)))
        search.answered.connect(self._show_answer)

    def _show_answer(self) -> None:
        result, options = self._search.result, self._search.options
        self.delta.setEnabled(result.delta is not None)
        self.groups.setEnabled(bool(result.groups))
        with QSignalBlocker(self.delta), QSignalBlocker(self.groups):
            if result.delta is not None:
                self.delta.setValue(round(result.delta * 100))
            if options.groups is None:
                self.groups.setMaximum(max(_MOST_GROUPS, result.groups))
                self.groups.setValue(result.groups)
        self._delta_value.setText("not used" if result.delta is None else wording.percent(result.delta))
        automatic = ", automatic" if options.groups is None else ""
        self._groups_value.setText(f"{result.groups}{automatic}" if result.groups else "not used")
        self.reset.setEnabled(options.delta is not None or options.groups is not None)


def _slider(name: str, tip: str, least: int, most: int) -> QSlider:
    slider = QSlider(Qt.Orientation.Horizontal)
    slider.setAccessibleName(name)
    slider.setToolTip(tooltip(tip))
    slider.setRange(least, most)
    return slider
