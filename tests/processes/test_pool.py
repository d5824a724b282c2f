import itertools
import os

import psutil
import pytest

from ontolens.errors import CancelledError
from ontolens.processes.child import ChildDiedError
from ontolens.processes.pool import WorkerPool
from ontolens.sources.document import Document, Unreadable
from ontolens.sources.limits import MB
from tests.processes import jobs


@pytest.fixture
def pool():
    with WorkerPool(2, stall_seconds=jobs.STALL_SECONDS, memory_bytes=50 * MB) as pool:
        yield pool


def run(pool, function, tasks):
    return dict(pool.run(function, tasks, cancelled=lambda: False))


def batch(folder, *orders):
    for order in orders:
        (folder / f"{order}.txt").write_text(order)
    return tuple(str(folder / f"{order}.txt") for order in orders)


def test_every_task_is_paired_with_its_result(pool):
    assert run(pool, abs, range(-20, 0)) == {number: -number for number in range(-20, 0)}


def test_workers_start_on_demand_are_reused_and_end_with_the_pool():
    before = set(psutil.Process().children())
    with WorkerPool(2) as pool:
        assert run(pool, abs, []) == {}
        assert set(psutil.Process().children()) == before
        pids = set(run(pool, jobs.process_id, range(9)).values())
        assert len(pids) == 2
        assert set(run(pool, jobs.process_id, range(9)).values()) == pids
    assert set(psutil.Process().children()) == before


def test_tasks_are_drawn_lazily_and_an_abandoned_run_leaves_nothing_behind(pool):
    tasks = itertools.count()
    results = pool.run(abs, tasks, cancelled=lambda: False)
    next(results)
    results.close()
    assert next(tasks) == 3
    assert run(pool, abs, [-7]) == {-7: 7}


def test_workers_use_one_blas_thread(pool):
    assert run(pool, os.getenv, ["OPENBLAS_NUM_THREADS"]) == {"OPENBLAS_NUM_THREADS": "1"}


def test_a_reader_that_hangs_crashes_or_swells_costs_one_file(pool, tmp_path):
    troubled, calm = batch(tmp_path, "first", "hang", "crash", "swell", "last"), batch(tmp_path, "calm")
    assert run(pool, jobs.read_batch, [troubled, calm]) == {
        troubled: [
            Document("first", "Text"),
            Unreadable("kept its reader stuck for more than the limit of 0.5 seconds"),
            Unreadable("crashed its reader"),
            Unreadable("needs more memory than the limit of 50 MB"),
            Document("last", "Text"),
        ],
        calm: [Document("calm", "Text")],
    }


def test_slow_progress_and_work_between_items_are_not_breaches(pool, tmp_path):
    results = run(pool, jobs.read_batch, [batch(tmp_path, "plod"), batch(tmp_path, "dawdle")])
    assert {items[0] for items in results.values()} == {Document("plod", "Text"), Document("dawdle", "Text")}


def test_failures_outside_a_reader_reach_the_caller(pool, tmp_path):
    with pytest.raises(ChildDiedError):
        run(pool, jobs.read_batch, [batch(tmp_path, "quit")])
    with pytest.raises(ValueError, match="invalid literal"):
        run(pool, int, ["x"])


def test_cancelling_kills_a_stuck_reader(tmp_path):
    pids = []
    with WorkerPool(1) as pool:
        results = pool.run(
            jobs.read_batch, [batch(tmp_path, "hang")], cancelled=lambda: bool(pids), on_message=pids.append
        )
        with pytest.raises(CancelledError):
            next(results)
        assert not psutil.pid_exists(pids[0])
