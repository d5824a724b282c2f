"""A strip with a message, and buttons that act on it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from ontolens_desktop.widgets.basics import button, column, empty_out, frame, label, row

Choice = tuple[str, Callable[[], object]]


def banner(text: str, *choices: Choice, look: str = "notice", inline: bool = False) -> QFrame:
    """With `inline`, the buttons finish the sentence. Otherwise they sit at the right."""
    buttons = [button(name, action, "link") for name, action in choices]
    line = row(label(text, wrap=not inline), *buttons, spacing=4, margins=(12, 6, 8, 6))
    if inline:
        line.addStretch()
    else:
        line.setStretch(0, 1)
    return frame(line, look)


class Messages(QWidget):
    """The latest errors, or other news. They stay until they are dismissed, and interrupt nothing."""

    def __init__(self, look: str, most: int) -> None:
        super().__init__()
        self._look, self._most = look, most
        self.messages: list[str] = []
        self._column = column(spacing=4)
        self.setLayout(self._column)
        self.hide()

    def report(self, message: str) -> None:
        self._show(list(dict.fromkeys([*self.messages, message]))[-self._most :])

    def _dismiss(self, message: str) -> None:
        self._show([other for other in self.messages if other != message])

    def _show(self, messages: list[str]) -> None:
        self.messages = messages
        empty_out(self._column)
        for message in messages:
            self._column.addWidget(
                banner(message, ("Dismiss", partial(self._dismiss, message)), look=self._look)
            )
        self.setVisible(bool(messages))
