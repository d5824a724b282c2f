"""The `ontolens` command. Qt is imported only when the window is wanted."""

import os
import sys
from pathlib import Path

import ontolens.cli

_LINUX_LIBRARIES = (
    "libdbus-1-3 libegl1 libfontconfig1 libgl1 libglib2.0-0 libxcb-cursor0 libxcb-icccm4 libxcb-image0 "
    "libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-xkb1 libxkbcommon-x11-0"
)


def main() -> None:
    sys.exit(ontolens.cli.main(open_window))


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
            f"On Debian or Ubuntu, install Qt's libraries with:\n  sudo apt install {_LINUX_LIBRARIES}"
        )
    lines.append("The command line needs no window: see `ontolens --help`.")
    print("\n".join(lines), file=sys.stderr, flush=True)
    return 1
