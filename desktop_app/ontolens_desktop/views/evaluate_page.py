"""Measures the rankers on the user's judgments, and finds the best weight of relations."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from ontolens.evaluation import RECALL_LEVELS, Comparison, Measure
from ontolens_desktop import evaluation_jobs, wording
from ontolens_desktop.evaluation_jobs import Measured, Swept
from ontolens_desktop.judging import Judging
from ontolens_desktop.models.table import TextTable, table_view
from ontolens_desktop.session import Session
from ontolens_desktop.views.empty_state import EmptyState
from ontolens_desktop.widgets.basics import LineLabel, button, column, frame, label, row
from ontolens_desktop.widgets.chart import Chart
from ontolens_desktop.widgets.choosers import choose_file
from ontolens_desktop.widgets.flow import FlowLayout
from ontolens_desktop.widgets.text import tooltip

_AT_FIRST = ("auto", "scrd", "bm25")
_MOST_ROWS_IN_SIGHT = 4
_MEANINGS = (
    "",
    "How good the first ten results are, counting the top ones most. 1 is perfect",
    "Mean average precision: how early all the relevant documents come",
    "Precision: the share of the first ten results that are relevant",
    "Recall: the share of the relevant documents that are in the first ten",
    "F: a balance of precision and recall",
    "Queries on which its nDCG@10 is higher and lower. A p below 0.05 is unlikely to be chance",
)


class EvaluatePage(QWidget):
    def __init__(self, session: Session, judging: Judging) -> None:
        super().__init__()
        self._session, self._judging = session, judging
        self._titles = {info.name: info.title for info in session.library.rankers()}
        self._importer, self._measurer, self._sweeper = (session.new_task() for _ in range(3))
        self._saver = session.new_worker()
        self._judged = judging.all
        self._swept: Swept | None = None
        self._why_empty = ""

        self.summary = LineLabel(look="heading")
        self.measure = button("Measure", self._measure, "primary")
        self.clear_imported = button("Clear imported", judging.clear_imported, tip="Your own marks stay")
        self.rankers = {info.name: QCheckBox(info.title) for info in session.library.rankers()}
        choices = FlowLayout()
        for info in session.library.rankers():
            choice = self.rankers[info.name]
            choice.setChecked(info.name in _AT_FIRST)
            choice.setToolTip(tooltip(info.summary))
            choice.toggled.connect(self._enable)
            choices.addWidget(choice)
        headings = ("Ranker", *(each.label() for each in Measure), "Against the first ranker")
        self.table = TextTable(self, *headings, tips=_MEANINGS)
        self.measures = table_view("Measures", self.table, (140, 92, 72, 72, 72, 72, 0))
        self.warnings = LineLabel(look="muted")
        self.curves = Chart(
            "Precision and recall", "Recall: share of the relevant documents found", "Precision"
        )
        self.sweep_chart = Chart("Quality at each weight of relations", "Weight of relations", "F@10")
        self.sweep = button("Try each weight", self._sweep, tip="Measure SCRD’s relevance with δ from 0 to 1")
        self.save = button("", self._save, "primary", "Use this δ in every search of this library")
        self.finding = LineLabel(look="muted")

        margins = (14, 10, 14, 10)
        left = frame(column(label("Precision and recall", "strong"), self.curves, margins=margins), "panel")
        sweeping = (
            label("Weight of relations", "strong"),
            self.sweep_chart,
            row(self.finding, None, self.save, self.sweep),
        )
        charts = row(left, frame(column(*sweeping, margins=margins), "panel"), spacing=10)
        head = row(
            self.summary, None, self.clear_imported, button("Import judgments…", self._import), self.measure
        )
        layout = column(head, frame(choices), self.measures, self.warnings, charts, spacing=10)
        layout.setStretch(4, 1)
        for side in (0, 1):
            charts.setStretch(side, 1)
        empty = EmptyState()
        empty.show_state(
            "Which ranker is best on your documents?",
            "While you search, mark results with ✓ or ✕. Or import judgments: a file of queries, "
            "then a file that grades documents for them.",
            [button("Import judgments…", self._import)],
            "BEIR, TREC and CSV files are read.",
        )
        self._body = QStackedWidget()
        self._body.addWidget(empty)
        self._body.addWidget(frame(layout))
        self.setLayout(column(self._body))
        judging.changed.connect(self._show_judgments)
        session.activity_changed.connect(self._enable)
        self._clear()

    def _show_judgments(self) -> None:
        if (judged := self._judging.all) is self._judged:
            return
        if judged != self._judged:
            self._clear()
        self._judged = judged
        self.clear_imported.setVisible(self._judging.has_imported)
        queries = "1 query" if len(judged) == 1 else f"{len(judged):,} queries"
        self.summary.setText(f"{wording.count(sum(map(len, judged.values())), 'judgment')} on {queries}")
        self._body.setCurrentIndex(int(bool(judged)))

    def _clear(self) -> None:
        """Figures for other judgments would mislead."""
        if self.table.rows or self._swept or self._measurer.busy or self._sweeper.busy:
            self._why_empty = "The judgments have changed. "
        for task in (self._measurer, self._sweeper):
            task.stop()
        self._show_measures(Measured([], []))
        self._show_sweep(None)

    def _enable(self) -> None:
        chosen = any(choice.isChecked() for choice in self.rankers.values())
        self.measure.setEnabled(chosen and not self._measurer.busy)
        self.sweep.setEnabled(not self._sweeper.busy)
        for chart, task, invitation in (
            (self.curves, self._measurer, f"{self._why_empty}Choose rankers, then Measure."),
            (self.sweep_chart, self._sweeper, "Which weight suits these queries?"),
        ):
            chart.say_if_empty(wording.progress(task.progress) if task.progress else invitation)

    def _import(self) -> None:
        def read(queries: Path, qrels: Path) -> None:
            job = (evaluation_jobs.import_judgments, self._session.library.path, queries, qrels)
            self._importer.run("Importing judgments", *job, then=self._imported)

        def choose_grades(queries: Path) -> None:
            title = "Step 2 of 2: choose the file of judgments (qrels)"
            choose_file(self, title, partial(read, queries), queries.parent)

        choose_file(self, "Step 1 of 2: choose the file of queries", choose_grades)

    def _imported(self, outcome: tuple[int, list[str]]) -> None:
        queries, warnings = outcome
        if warnings:
            self._session.told.emit(" ".join([f"Queries imported: {queries:,}.", *warnings[:4]]))
        self._judging.read()

    def _measure(self) -> None:
        chosen = [name for name, choice in self.rankers.items() if choice.isChecked()]
        job = (evaluation_jobs.measure, self._session.library.path, chosen)
        self._measurer.run("Measuring", *job, then=self._show_measures)

    def _show_measures(self, measured: Measured) -> None:
        rankers = {self._titles[each.ranker]: each for each in measured.rankers}
        self.table.set_rows(
            [
                (title, *(f"{each.means[it]:.3f}" for it in Measure), _against(each.against_first))
                for title, each in rankers.items()
            ]
        )
        self.measures.setVisible(bool(rankers))
        rows = min(len(rankers), _MOST_ROWS_IN_SIGHT + 0.5) * self.measures.sizeHintForRow(0)
        self.measures.setFixedHeight(self.measures.header().sizeHint().height() + round(rows) + 4)
        self.curves.show_series(RECALL_LEVELS, {title: each.curve for title, each in rankers.items()})
        self.warnings.setText("\n".join(measured.warnings))
        self.warnings.setVisible(bool(measured.warnings))

    def _sweep(self) -> None:
        job = (evaluation_jobs.sweep, self._session.library.path)
        self._sweeper.run("Trying each weight of relations", *job, then=self._show_sweep)

    def _show_sweep(self, swept: Swept | None) -> None:
        self._swept = swept
        self.save.hide()
        if swept is None:
            self.sweep_chart.show_series((), {})
            self.finding.setText("")
            return
        sweep, current = swept
        flags = [(f"in use: {current:.0%}", current)]
        if sweep.best is None:
            self.finding.setText("It makes no difference on these queries.")
        elif sweep.best == current:
            self.finding.setText(f"The best weight, {current:.0%}, is in use.")
        else:
            flags.append((f"best: {sweep.best:.0%}", sweep.best))
            self.finding.setText(f"F@10 is {max(sweep.values):.3f} at best.")
            self.save.setText(f"Use {sweep.best:.0%}")
            self.save.show()
        self.sweep_chart.show_series(sweep.deltas, {"F@10": sweep.values}, flags)

    def _save(self) -> None:
        if (swept := self._swept) and (best := swept.sweep.best) is not None:

            def saved(_: None) -> None:
                self._show_sweep(swept._replace(current=best))
                self._session.read_status()

            self._saver.submit(lambda _: self._session.library.set_delta(best), saved)


def _against(found: Comparison | None) -> str:
    if found is None:
        return ""
    counts = f"better on {found.wins:,}, worse on {found.losses:,}"
    if found.p_value is None:
        return counts
    return f"{counts} · " + ("p < 0.001" if found.p_value < 0.001 else f"p = {found.p_value:.3f}")
