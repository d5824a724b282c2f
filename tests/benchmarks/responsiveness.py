"""Measures how long the event loop is held up while indexing, typing and scrolling.

python -m tests.benchmarks.responsiveness ONTOLOGY DOCUMENTS QUERY...
"""

import statistics
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from ontolens import Library
from ontolens_desktop.application import tune_interpreter
from ontolens_desktop.window import Window


def pause(milliseconds):
    """Unlike QTest.qWait, this lets Python's other threads run."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def measure(name, activity):
    ticks = []
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()
    activity()
    timer.stop()
    gaps = [1000 * (later[0] - earlier[0]) for earlier, later in pairwise(ticks)]
    # Unlike the waits, this does not grow when other programs take the processor.
    own_work = max(1000 * (later[1] - earlier[1]) for earlier, later in pairwise(ticks))
    print(
        f"{name:10}{sum(gaps) / 1000:6.1f} s   longest wait {max(gaps):4.0f} ms   "
        f"99th percentile {statistics.quantiles(gaps, n=100)[-1]:3.0f} ms   "
        f"over 50 ms: {sum(gap > 50 for gap in gaps):3}   longest work on its thread {own_work:3.0f} ms"
    )


def run(window, folder, ontology, documents, queries):
    Library.create(folder / "library", embeddings=False).close()
    window.show()
    window.open_library(folder / "library")
    while not window.workspace:
        pause(50)
    space = window.workspace

    def index():
        space.sources.add([Path(ontology), Path(documents)])
        while space.session.busy:
            pause(50)

    def type_queries():
        for query in queries:
            space.focus_search()
            for letter in query:
                QTest.keyClicks(space.page.box, letter)
                pause(100)
            pause(400)

    def scroll():
        bar = space.page.results.verticalScrollBar()
        for step in range(300):
            bar.setValue(bar.value() + 60 if step < 200 else bar.maximum() * (step - 199) // 100)
            pause(16)

    measure("indexing", index)
    measure("typing", type_queries)
    measure("scrolling", scroll)
    print(f"{space.session.status.documents:,} documents; {space.search.result.total:,} hits scrolled")


def main():
    ontology, documents, *queries = sys.argv[1:]
    application = QApplication([])
    tune_interpreter()
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("platformdirs.user_data_path", return_value=Path(folder)),
    ):
        window = Window()
        try:
            run(window, Path(folder), ontology, documents, queries)
        finally:
            window.close()
    application.quit()


if __name__ == "__main__":
    main()
