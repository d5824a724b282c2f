"""What stands in the middle of the window when there is nothing to list."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QPushButton

from ontolens_desktop import theme
from ontolens_desktop.widgets.basics import column, empty_out, frame, label, row
from ontolens_desktop.widgets.flow import FlowLayout


class EmptyState(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "panel")
        mark = QLabel()
        mark.setPixmap(theme.icon("ontolens").pixmap(56, 56))
        self.heading = label(look="hero", wrap=True)
        self.lead = label(look="lead", wrap=True)
        self._footnote = label(look="muted", wrap=True)
        for centred in (mark, self.heading, self.lead, self._footnote):
            centred.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = FlowLayout(centred=True)
        self._shown: object = None
        words = column(mark, self.heading, self.lead, spacing=10)
        middle = frame(column(None, words, frame(self._buttons), self._footnote, None, spacing=22))
        middle.setMaximumWidth(660)
        layout = row(None, middle, None, margins=(16, 8, 16, 32))
        layout.setStretch(1, 100)
        self.setLayout(layout)

    def show_state(
        self, heading: str, lead: str, buttons: Iterable[QPushButton] = (), footnote: str = ""
    ) -> None:
        self.heading.setText(heading)
        self.lead.setText(lead)
        self._footnote.setText(footnote)
        offered = list(buttons)
        if (
            names := [(each.text(), each.objectName()) for each in offered]
        ) == self._shown:  # keeps the keyboard's place
            for spare in offered:
                spare.deleteLater()
            return
        self._shown = names
        empty_out(self._buttons)
        for each in offered:
            self._buttons.addWidget(each)
