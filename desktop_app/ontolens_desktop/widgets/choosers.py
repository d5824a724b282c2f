"""File dialogs that call back, so that no event loop runs inside another."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def choose_folder(parent: QWidget, title: str, then: Callable[[Path], object]) -> None:
    dialog = _dialog(parent, title, lambda paths: then(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.open()


def choose_file(
    parent: QWidget, title: str, then: Callable[[Path], object], near: Path | None = None
) -> None:
    dialog = _dialog(parent, title, lambda paths: then(paths[0]))
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    if near:
        dialog.setDirectory(str(near))
    dialog.open()


def choose_files(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> None:
    dialog = _dialog(parent, title, then)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.open()


def choose_new_file(
    parent: QWidget, title: str, name: str, then: Callable[[Path], object], suffix: str = ""
) -> None:
    dialog = _dialog(parent, title, lambda paths: then(paths[0]))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    if suffix:
        dialog.setDefaultSuffix(suffix)
        dialog.setNameFilter(f"{suffix.upper()} (*.{suffix})")
    dialog.selectFile(name)
    dialog.open()


def _dialog(parent: QWidget, title: str, then: Callable[[list[Path]], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    return dialog
