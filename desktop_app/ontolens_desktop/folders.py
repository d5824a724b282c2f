"""Where the program keeps its own files."""

from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("Ontolens", appauthor=False)


def settings_file() -> Path:
    return data_folder() / "window.ini"


def log_file() -> Path:
    return data_folder() / "errors.log"
