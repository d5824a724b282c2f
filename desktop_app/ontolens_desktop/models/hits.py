"""Every hit of a search as a row. Only the rows that have been in view are fetched."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from ontolens.results import Hit, SearchResult
from ontolens_desktop.widgets.text import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class HitModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.result = SearchResult("", "")
        self.starred: frozenset[str] = frozenset()
        self.grades: Mapping[str, int] = {}
        self._hits: dict[int, Hit] = {}

    def show_result(self, result: SearchResult) -> None:
        self.beginResetModel()
        self.result = result
        self._hits = dict(enumerate(result.hits))
        self.endResetModel()

    def add_page(self, offset: int, hits: Sequence[Hit]) -> range:
        """Returns the rows that were filled."""
        rows = range(offset, min(offset + len(hits), self.result.total))
        self._hits.update(zip(rows, hits, strict=False))
        if rows:
            self.dataChanged.emit(self.index(rows[0]), self.index(rows[-1]))
        return rows

    def hit(self, row: int) -> Hit | None:
        return self._hits.get(row)

    def verdict(self, hit: Hit) -> str:
        """The user's own judgment of it for this query, in words."""
        grade = self.grades.get(hit.id)
        return "" if grade is None else "✓ relevant" if grade > 0 else "✕ not relevant"

    def heading(self, row: int) -> str:
        """What to write above the row, where it starts a relevance group."""
        hit, previous = self.hit(row), self.hit(row - 1)
        if hit is None or (row and (previous is None or previous.group == hit.group)):
            return ""
        if hit.group is None:
            return "The rest · ordered by relevance" if row else ""
        return f"Group {hit.group}" + ("" if row else " · equally relevant, ordered by importance")

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.result.total

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        hit = self.hit(index.row())
        if hit is None:
            return None
        if role == Qt.ItemDataRole.DisplayRole:
            return hit.title
        if role == Qt.ItemDataRole.AccessibleTextRole:
            importance = "" if hit.importance is None else f", importance {hit.importance:.2f}"
            told = (
                f"{hit.rank}. {hit.title}",
                f"Relevance {hit.relevance:.2f}{importance}",
                self.verdict(hit),
            )
            return ". ".join(filter(None, (*told, hit.snippet)))
        if role == Qt.ItemDataRole.ToolTipRole:
            parts = [f"{part.label} {part.value:.2f}" for part in hit.explanation.children[:4]]
            return tooltip(f"{hit.title}\n{' + '.join(parts)}".strip())
        return None
