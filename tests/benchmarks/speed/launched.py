"""Opens the window on a library, enters a query, and prints a line when hits are shown.

python -m tests.benchmarks.speed.launched LIBRARY QUERY USER_DATA_FOLDER
"""

import os
import sys
from pathlib import Path

import platformdirs
from PySide6.QtCore import QTimer

from ontolens_desktop import launch
from ontolens_desktop.window import Window


def main():
    library, query, user_data = sys.argv[1:]
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    platformdirs.user_data_path = lambda *_, **__: Path(user_data)
    open_at_start = Window.open_at_start

    def look(window):
        if window.workspace:
            page = window.workspace.page
            if page.results.hits.rowCount():
                window.repaint()
                print("shown", flush=True)
                window.close()
                return
            if not page.box.text():
                page.box.setText(query)
        QTimer.singleShot(5, lambda: look(window))

    def open_and_look(window, path):
        open_at_start(window, path)
        look(window)

    Window.open_at_start = open_and_look
    sys.argv[1:] = [library]
    launch.main()


if __name__ == "__main__":
    main()
