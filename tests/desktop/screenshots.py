"""Writes docs/images/*.png from the demo: `python -m tests.desktop.screenshots`. It needs no display."""

import os
import tempfile
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from ontolens_desktop.theme import Appearance
from ontolens_desktop.views.details import PREVIEW
from ontolens_desktop.views.interpretations import InterpretationsDialog
from ontolens_desktop.window import Window

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def settle(window):
    """Until the window has been idle for two seconds, which outlasts the refresh that follows a build."""
    loop, idle = QEventLoop(), 0
    while idle < 20:
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        space = window.workspace
        idle = idle + 1 if space and not space.session.busy and not space.search.busy else 0


def take_pictures(window):
    def take(name, widget=window):
        settle(window)
        widget.grab().save(str(IMAGES / f"{name}.png"))

    window.set_appearance(Appearance.LIGHT)
    window.resize(1440, 900)
    window.show()
    window.open_demo()
    take("start")
    page = window.workspace.page
    page.box.ask("Tom Hanks movie")
    settle(window)
    lifted = next((hit for hit in window.workspace.search.result.hits[:5] if hit.moved > 0), None)
    page.results.setCurrentIndex(page.results.hits.index(lifted.rank - 1 if lifted else 0))
    take("window")
    space = window.workspace
    space.show_page(space.compare_page)
    space.compare_page.third.click()
    settle(window)
    leading = space.compare_page.rankings[0].list
    leading.setCurrentIndex(leading.model().index(0))
    take("compare")
    space.show_page(space.concepts_page)
    space.concepts_page.box.setText("Spielberg")
    take("concepts")
    page.box.ask("Tom Hanks Meg Ryan movie")
    settle(window)
    dialog = InterpretationsDialog(window, window.workspace.search)
    dialog.open()
    take("interpretations", dialog)
    dialog.accept()
    window.set_appearance(Appearance.DARK)
    window.resize(1280, 720)
    page.details.tabs.setCurrentIndex(PREVIEW)
    take("dark")


def main():
    os.environ.update(QT_QPA_PLATFORM="offscreen", QT_SCALE_FACTOR="1.5")
    application = QApplication([])
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("platformdirs.user_data_path", return_value=Path(folder)),
    ):
        os.environ["HF_HUB_CACHE"] = folder  # as on a first start, with no embedding model
        window = Window()
        try:
            take_pictures(window)
        finally:
            window.close()
    application.quit()


if __name__ == "__main__":
    main()
