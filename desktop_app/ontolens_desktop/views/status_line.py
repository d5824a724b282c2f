"""The foot of the window: the size of the answer, and whether the library is up to date."""

import time

from PySide6.QtWidgets import QFrame, QProgressBar

from ontolens.progress import Progress
from ontolens_desktop import wording
from ontolens_desktop.search import Search
from ontolens_desktop.session import Session
from ontolens_desktop.widgets.basics import LineLabel, button, label, row

_SECONDS_BEFORE_ESTIMATE = 2.0


class Estimator:
    """Tells the time left in a stage from its pace so far."""

    def __init__(self) -> None:
        self._first: tuple[Progress, float] | None = None

    def seconds_left(self, progress: Progress, now: float) -> float | None:
        if (
            self._first is None
            or self._first[0].stage != progress.stage
            or progress.done < self._first[0].done
        ):
            self._first = (progress, now)
        first, started = self._first
        if now - started < _SECONDS_BEFORE_ESTIMATE or not first.done < progress.done < progress.total:
            return None
        return (now - started) * (progress.total - progress.done) / (progress.done - first.done)


class StatusLine(QFrame):
    def __init__(self, session: Session, search: Search) -> None:
        super().__init__()
        self.setProperty("look", "status")
        self.setFixedHeight(28)
        self._session, self._search = session, search
        self._estimator = Estimator()
        self.answer = label(look="muted")
        self.state = LineLabel(look="muted")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName("Progress")
        self.bar.setFixedWidth(160)
        self.cancel = button("Cancel", self._cancel, "link")
        self.resume = button("Resume", session.update, "link")
        self.setLayout(
            row(self.answer, None, self.state, self.bar, self.cancel, self.resume, margins=(17, 0, 16, 0))
        )
        search.answered.connect(self._show_answer)
        session.activity_changed.connect(self._show_activity)
        session.changed.connect(self._show_activity)
        self._show_activity()

    def _cancel(self) -> None:
        if task := self._session.task:
            task.stop()
        else:
            self._session.cancel_indexing()

    def _show_answer(self) -> None:
        result = self._search.result
        summary = f"{wording.count(result.total, 'result')} in {max(result.elapsed_ms, 1):,.0f} ms"
        searched = (result.query.strip() or result.total) and not self._search.awaited_ranker
        self.answer.setText(summary if searched else "")

    def _show_activity(self) -> None:
        session = self._session
        progress = session.task.progress if session.task else session.progress
        self.bar.setVisible(progress is not None)
        self.cancel.setVisible(progress is not None)
        self.resume.setVisible(progress is None and (session.paused or session.stale))
        status = session.status
        parts = [f"Not yet caught up: {', '.join(status.behind)}"] if status.behind and not progress else []
        if progress is not None:
            self.bar.setRange(0, 1000 if progress.total else 0)
            self.bar.setValue(1000 * progress.done // max(progress.total, 1))
            parts.append(wording.progress(progress))
            if (seconds := self._estimator.seconds_left(progress, time.monotonic())) is not None:
                parts.append(wording.time_left(seconds))
        else:
            self._estimator = Estimator()
            if session.paused or session.stale:
                parts.append(
                    f"Indexing {'was stopped' if session.paused else 'failed'}, so results may be out of date"
                )
            elif session.unchecked:
                parts.append("Looking for changes")
            elif status.offline:
                parts.append("Offline sources are searched as they last were")
        self.state.setText("  ·  ".join(parts) or "Up to date")
