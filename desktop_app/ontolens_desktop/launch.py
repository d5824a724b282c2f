"""The `ontolens` command. Qt is imported only when the window is wanted."""

import os
import sys
from pathlib import Path

import ontolens.cli
from ontolens_desktop.linux import QT_LIBRARIES


def main() -> int:
    """Returns the exit status."""
    return ontolens.cli.main(open_window)


def open_window(library: Path | None) -> int:
    display_settings = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, display_settings)):
        return _refuse("there is no display")
    try:
        from PySide6 import QtSvg, QtWidgets  # noqa: F401  # loads the system libraries that Qt links to
    except ImportError as error:
        return _refuse(f"Qt could not be loaded ({error})", lacks_libraries=True)

    from ontolens_desktop import application

    return application.run(library, _refuse)


def _refuse(cause: str, lacks_libraries: bool = False) -> int:
    lines = [f"Ontolens can't open its window: {cause}."]
    if lacks_libraries and sys.platform == "linux":
        lines.append(
            f"On Debian or Ubuntu, install Qt's libraries with:\n  sudo apt install {' '.join(QT_LIBRARIES)}"
        )
    lines.append("The command line needs no window: see `ontolens --help`.")
    print("\n".join(lines), file=sys.stderr, flush=True)
    return 1
