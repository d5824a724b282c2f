"""The query language on one page."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from ontolens_desktop.widgets.basics import button, column, frame, label, row

SYNTAX = {
    "pump failure": "Plain words and concept names. They need not all match.",
    '"pump failure"': "Exactly these words, in this order",
    '"pump failure"~5': "In this order, at most five places apart",
    "pump AND valve": "Both words",
    "(pump OR valve) AND leak": "Either word, with brackets to group",
    "pump NOT valve,  pump -valve": "The first without the second",
    "pump*,  p?mp": "Any ending, or any one letter",
    "hydralic~": "Near spellings",
    "title:pump": "In the title",
    "type:pdf": "Files of one type",
    "folder:reports": "Files in a folder",
    "author:lee": "Documents by an author",
    "date:2024": "Documents of a year",
    'concept:"heat pump"': "Documents that mention a concept",
}


def show_syntax_help(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle("Search syntax")
    grid = QGridLayout()
    grid.setContentsMargins(18, 16, 18, 16)
    grid.setHorizontalSpacing(28)
    grid.setVerticalSpacing(9)
    for number, (example, meaning) in enumerate(SYNTAX.items()):
        grid.addWidget(label(example, "code"), number, 0)
        grid.addWidget(label(meaning), number, 1)
    closing = row(None, button("Close", dialog.accept, "primary"))
    heading = label("Ways to ask", "heading")
    dialog.setLayout(column(heading, frame(grid, "panel"), closing, spacing=12, margins=(16, 16, 16, 16)))
    dialog.show()
