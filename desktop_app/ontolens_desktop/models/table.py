"""Rows of plain text."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt
from PySide6.QtWidgets import QHeaderView, QTreeView

from ontolens_desktop.models.hits import ROOT, Index
from ontolens_desktop.widgets.text import tooltip


class TextTable(QAbstractTableModel):
    def __init__(self, parent: QObject, *headings: str, tips: Sequence[str] = ()) -> None:
        super().__init__(parent)
        self._headings, self._tips = headings, tips
        self.rows: Sequence[Sequence[str]] = ()

    def set_rows(self, rows: Sequence[Sequence[str]]) -> None:
        self.beginResetModel()
        self.rows = rows
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> str | None:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == Qt.ItemDataRole.ToolTipRole and self._tips:
            return tooltip(self._tips[section])
        return self._headings[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if not index.isValid():
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return self.rows[index.row()][index.column()]
        return (
            tooltip(self.rows[index.row()][index.column()]) if role == Qt.ItemDataRole.ToolTipRole else None
        )


def table_view(name: str, model: TextTable, widths: Sequence[int]) -> QTreeView:
    """The column of width 0 takes the room that is left."""
    table = QTreeView(rootIsDecorated=False, uniformRowHeights=True)
    table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
    table.setAccessibleName(name)
    table.setModel(model)
    table.header().setStretchLastSection(False)
    for number, width in enumerate(widths):
        table.setColumnWidth(number, width)
    table.header().setSectionResizeMode(widths.index(0), QHeaderView.ResizeMode.Stretch)
    return table
