import os
import threading

import pytest
from PySide6.QtCore import QObject

from ontolens.errors import QueryError
from ontolens_desktop.threads import GuardedWorker, ProcessWorker, Worker

REPORT_THEN_HANG = """
import os, threading
from ontolens.processes.child import send
send(os.getpid())
threading.Event().wait()
"""


@pytest.fixture
def errors():
    return []


@pytest.fixture
def make(errors):
    parent, workers = QObject(), []

    def make(kind, **options):
        workers.append(kind(parent, errors.append, **options))
        return workers[-1]

    yield make
    for worker in workers:
        worker.close()


def test_the_newest_request_wins(qtbot, make):
    worker, started, go_on = make(Worker), threading.Event(), threading.Event()
    ran, delivered = [], []

    def frozen(monitor):
        started.set()
        go_on.wait()
        ran.append(("first", monitor.cancelled()))

    worker.submit(frozen, delivered.append)
    started.wait()
    worker.submit(lambda _: ran.append("second"), delivered.append)
    worker.submit(
        lambda _: threading.current_thread(),
        lambda used: delivered.append((used, threading.current_thread())),
    )
    go_on.set()
    qtbot.waitUntil(lambda: not worker.busy)
    assert ran == [("first", True)]
    ((worked_on, delivered_on),) = delivered
    assert delivered_on is threading.main_thread() is not worked_on


def test_an_answer_already_on_its_way_is_dropped_too(qtbot, make):
    worker, next_began, delivered = make(Worker), threading.Event(), []
    worker.submit(lambda _: "stale", delivered.append)
    worker.enqueue(lambda _: next_began.set(), delivered.append)
    next_began.wait()
    worker.submit(lambda _: "fresh", delivered.append)
    qtbot.waitUntil(lambda: not worker.busy)
    assert delivered == ["fresh"]


def test_closing_can_finish_what_waits(make):
    worker, written = make(Worker), []
    for number in range(50):
        worker.enqueue(lambda _, number=number: written.append(number), print)
    worker.close(finish=True)
    assert written == list(range(50))


def test_a_refusal_is_a_message_and_a_bug_is_raised(qtbot, make, errors):
    def refuse(_):
        raise QueryError("Too long.")

    worker = make(Worker)
    with qtbot.captureExceptions() as raised:
        worker.enqueue(refuse, print)
        worker.enqueue(lambda _: 1 / 0, print)
        qtbot.waitUntil(lambda: not worker.busy)
    assert errors == ["Too long."]
    assert [kind for kind, _, _ in raised] == [ZeroDivisionError]


@pytest.mark.skipif(os.name == "nt", reason="signal 0 is POSIX")
def test_closing_ends_a_hung_child(qtbot, make, errors):
    worker, pids = make(ProcessWorker), []
    worker.start(exec, REPORT_THEN_HANG, on_message=pids.append)
    qtbot.waitUntil(lambda: bool(pids), timeout=30_000)
    os.kill(pids[0], 0)
    worker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pids[0], 0)
    assert errors == []


@pytest.mark.parametrize(
    ("code", "patience", "cause"),
    [("import os; os._exit(9)", 60_000, "crashed"), (REPORT_THEN_HANG, 50, "took too long")],
)
def test_a_guarded_call_that_crashes_or_hangs_is_reported(qtbot, make, errors, code, patience, cause):
    worker = make(GuardedWorker, patience=patience)
    worker.call(exec, code, then=print)
    qtbot.waitUntil(lambda: bool(errors), timeout=60_000)
    assert errors == [f"The program that reads this file {cause}."]


def test_a_guarded_worker_keeps_its_process_until_that_dies(qtbot, make):
    worker, pids = make(GuardedWorker), []
    for call in ((os.getpid,), (os.getpid,), (os._exit, 9), (os.getpid,)):
        worker.call(*call, then=pids.append)
        qtbot.waitUntil(lambda: not worker.busy, timeout=60_000)
    assert pids[0] == pids[1] != pids[2]
