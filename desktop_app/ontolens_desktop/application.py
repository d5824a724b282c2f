"""Starts Qt and runs the window."""

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from ontolens_desktop import theme
from ontolens_desktop.bugs import BugReporter
from ontolens_desktop.window import Window

Refuse = Callable[[str, bool], int]
"""Tells the user a cause, and whether system libraries are lacking. Returns the exit status."""


def run(library: Path | None, refuse: Refuse) -> int:
    application = _start_qt(refuse)
    application.setApplicationName("Ontolens")
    application.setWindowIcon(theme.icon("ontolens"))
    # Qt's loop would hold back Ctrl+C until the next event. Nothing is unsaved, so it may end the program.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    tune_interpreter()
    window = Window()
    sys.excepthook = BugReporter(window)
    window.show()
    window.open_at_start(library)
    return application.exec()


def tune_interpreter() -> None:
    # The window takes the interpreter back from a ranking thread many times in each frame.
    sys.setswitchinterval(0.0005)
    # A full collection would walk all that was imported, and stop the window for a tenth of a second.
    gc.freeze()


def _start_qt(refuse: Refuse) -> QApplication:
    """Qt aborts when it can't reach a display. Its last message is the one chance to leave in good order."""

    def on_message(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            missing = _missing_library()
            cause = f"a system library is missing ({missing})" if missing else "the display can't be reached"
            os._exit(refuse(cause, bool(missing)))

    qInstallMessageHandler(on_message)
    application = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    return application


def _missing_library() -> str:
    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        if plugin.exists():
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return str(error).partition(":")[0]
    return ""
