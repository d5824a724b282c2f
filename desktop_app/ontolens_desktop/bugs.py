"""A bug shows a dialog and is written to the log. The window stays up."""

import datetime
import traceback
from types import TracebackType

from PySide6.QtWidgets import QMessageBox, QWidget

from ontolens_desktop.folders import log_file
from ontolens_desktop.widgets.basics import message_box


class BugReporter:
    """Serves as `sys.excepthook`, which Qt calls for an exception in a slot."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._seen: set[str] = set()

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        if details in self._seen:  # a bug in painting would come back with every frame
            return
        self._seen.add(details)
        text = f"Ontolens ran into a bug. You can carry on working.\n\n{_log(details)}"
        box = message_box(self._window, "Something went wrong", text)
        box.setIcon(QMessageBox.Icon.Warning)
        box.setDetailedText(details)
        box.open()


def _log(details: str) -> str:
    """Returns what to tell the user of it."""
    try:
        log_file().parent.mkdir(parents=True, exist_ok=True)
        with log_file().open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
    except OSError as error:
        return f"The log could not be written: {error.strerror}."
    return f"The details are in {log_file()}"
