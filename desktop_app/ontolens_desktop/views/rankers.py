"""Choosing a ranker, and what to say while it can't search."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QMessageBox, QPushButton, QStyledItemDelegate, QWidget

from ontolens import Library
from ontolens_desktop import wording
from ontolens_desktop.preparation import Preparation
from ontolens_desktop.widgets.basics import button, message_box
from ontolens_desktop.widgets.text import tooltip

PRIVACY = "Nothing of yours is sent, and the model then works offline."


def ranker_choice(library: Library, name: str, chosen: str, prefix: str = "") -> QComboBox:
    choice = QComboBox(maxVisibleItems=16)
    choice.setAccessibleName(name)
    choice.setToolTip("How results are ranked")
    choice.setItemDelegate(QStyledItemDelegate(choice))
    for number, ranker in enumerate(library.rankers()):
        choice.addItem(prefix + ranker.title, ranker.name)
        choice.setItemData(number, tooltip(ranker.summary), Qt.ItemDataRole.ToolTipRole)
    choice.setCurrentIndex(choice.findData(chosen))
    choice.view().setMinimumWidth(choice.sizeHint().width())
    return choice


def unready(parent: QWidget, preparation: Preparation, ranker: str) -> tuple[str, str, list[QPushButton]]:
    """A heading, an explanation, and ways on."""
    if progress := preparation.progress(ranker):
        return "Preparing the ranker", f"{wording.progress(progress)}.\nThe other rankers work meanwhile.", []
    if ranker in preparation.just_built:
        return "Preparing the ranker", "Its model is built.", []
    if models := preparation.downloads.get(ranker):
        offer = button(
            "Download the model…",
            lambda: ask_to_download(parent, preparation, ranker, preparation.downloads[ranker]),
            "primary",
        )
        offer.setObjectName(ranker)
        return "This ranker needs a model", f"{' and '.join(models)} must be downloaded, once.", [offer]
    retry = button("Try again", lambda: preparation.start(ranker))
    retry.setObjectName(ranker)
    cause = preparation.failures.get(ranker, "It has no model of this library yet.")
    return "This ranker is not ready", cause, [retry]


def ask_to_download(parent: QWidget, preparation: Preparation, ranker: str, models: Sequence[str]) -> None:
    text = f"Download {' and '.join(models)} from the Hugging Face model hub?\n\n{PRIVACY}"
    box = message_box(parent, "Download a model", text)
    box.addButton(QMessageBox.StandardButton.Cancel)
    confirm = box.addButton("Download", QMessageBox.ButtonRole.AcceptRole)
    confirm.clicked.connect(lambda: preparation.start(ranker, download=True))
    box.open()
