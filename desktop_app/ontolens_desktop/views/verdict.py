"""Two buttons that mark a result as relevant to the query, or as not."""

from PySide6.QtWidgets import QPushButton, QWidget

from ontolens_desktop.judging import Judging
from ontolens_desktop.widgets.basics import button, row


class Verdict(QWidget):
    def __init__(self, judging: Judging) -> None:
        super().__init__()
        self._judging = judging
        self._id: str | None = None
        self.relevant = self._button("✓", "Relevant to this query", "Ctrl+J", 1)
        self.irrelevant = self._button("✕", "Not relevant to this query", "Ctrl+Shift+J", 0)
        self.setLayout(row(self.relevant, self.irrelevant, spacing=3))
        judging.changed.connect(self._show)

    def show_for(self, document_id: str | None) -> None:
        self._id = document_id
        self._show()

    def _button(self, sign: str, name: str, keys: str, grade: int) -> QPushButton:
        def judge() -> None:
            if self._id is not None:
                self._judging.judge(self._id, grade if made.isChecked() else None)

        made = button(sign, judge, "verdict", f"{name} ({keys}). The Evaluate tab measures by these marks.")
        made.setAccessibleName(name)
        made.setCheckable(True)
        return made

    def _show(self) -> None:
        grade = self._judging.grades.get(self._id or "")
        self.setVisible(self._id is not None and bool(self._judging.query))
        self.relevant.setChecked(grade is not None and grade > 0)
        self.irrelevant.setChecked(grade is not None and grade <= 0)
