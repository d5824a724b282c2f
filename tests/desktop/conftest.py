import os
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import platformdirs
import pytest
from PySide6.QtCore import QEvent

from ontolens import Library
from ontolens_desktop import theme
from ontolens_desktop.window import Window
from tests.desktop.driver import Driver, write_sources

# What the offscreen platform says of itself, which no real display does.
OFFSCREEN_REMARKS = pytest.mark.qt_log_ignore("^This plugin does not support")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(OFFSCREEN_REMARKS)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path / "user data")


@pytest.fixture(autouse=True)
def themed(qapp):
    theme.apply(theme.Appearance.LIGHT)
    yield
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def start(qtbot):
    """Starts the program; call it again for a restart."""
    windows = []

    def start():
        for earlier in windows:
            earlier.close()
        windows.append(window := Window())
        window.resize(1280, 720)
        window.show()
        return Driver(qtbot, window)

    yield start
    for window in windows:
        window.close()
        window.deleteLater()


@pytest.fixture
def sources(tmp_path):
    return write_sources(tmp_path)


@pytest.fixture
def user(start, sources, tmp_path):
    """The window, open on the shipyard library."""
    ontology, documents, references = sources
    Library.create(
        tmp_path / "Fleet", ontologies=[ontology], documents=[documents], references=[references]
    ).close()
    driver = start()
    driver.open(tmp_path / "Fleet")
    return driver
