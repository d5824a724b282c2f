import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from ontolens.errors import CancelledError, SourceError
from ontolens.processes.child import Child, ChildDiedError
from tests.processes import jobs


@pytest.fixture
def child():
    with Child() as child:
        yield child


def assert_all_end(pids):
    def running(pid):
        try:
            return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(running, pids)):
        assert time.monotonic() < deadline


def test_one_other_process_serves_every_call(child):
    assert child.call(os.getpid) == child.call(os.getpid) != os.getpid()
    assert child.call(bytes.upper, b"a" * 3_000_000) == b"A" * 3_000_000


def test_messages_arrive_in_order_whatever_is_printed(child):
    messages = []
    assert child.call(jobs.chatter, 50, on_message=messages.append) == ""
    assert messages == list(range(50))


def test_errors_keep_their_type_and_spare_the_child(child):
    with pytest.raises(SourceError, match=r"^no such folder$"):
        child.call(jobs.refuse)
    with pytest.raises(RuntimeError, match="AwkwardError: two parts"):
        child.call(jobs.fail_awkwardly)
    with pytest.raises(TypeError, match="pickle"):
        child.call(threading.Lock)
    assert child.call(abs, -1) == 1


def test_a_death_is_an_error(child):
    with pytest.raises(ChildDiedError, match="status 3"):
        child.call(os._exit, 3)


def test_kill_from_another_thread_cancels_the_call_and_ends_descendants(child):
    pids = []
    killer = threading.Thread(target=child.kill)

    def note(pid):
        pids.append(pid)
        if len(pids) == 3:
            killer.start()

    with pytest.raises(CancelledError):
        child.call(jobs.hang_with_a_pool, on_message=note)
    killer.join()
    assert_all_end(pids)


def test_kill_before_the_call_cancels_it(child):
    child.kill()
    with pytest.raises(CancelledError):
        child.call(os.getpid)


@pytest.mark.skipif(sys.platform == "win32", reason="os.kill would end the process")
def test_ctrl_c_is_ignored(child):
    pid = child.call(os.getpid)
    os.kill(pid, signal.SIGINT)
    assert child.call(os.getpid) == pid


def test_stuck_descendants_end_when_the_parent_is_killed(pytestconfig):
    script = (
        "from ontolens.processes.child import Child; from tests.processes import jobs\n"
        "Child().call(jobs.hang_with_a_pool, on_message=lambda pid: print(pid, flush=True))"
    )
    environment = os.environ | {"PYTHONPATH": str(pytestconfig.rootpath)}
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, env=environment) as parent:
        pids = [int(parent.stdout.readline()) for _ in range(3)]
        parent.kill()
    assert_all_end(pids)


def test_a_script_needs_no_main_guard_and_its_folder_is_not_imported_from(tmp_path):
    (tmp_path / "colorsys.py").write_text("planted = True")
    (tmp_path / "script.py").write_text(
        "from ontolens.processes.child import Child\n"
        "with open('runs', 'a') as runs: runs.write('x')\n"
        "with Child() as child: print(child.call(eval, \"hasattr(__import__('colorsys'), 'planted')\"))"
    )
    assert subprocess.check_output([sys.executable, "script.py"], text=True).strip() == "False"
    assert (tmp_path / "runs").read_text() == "x"
