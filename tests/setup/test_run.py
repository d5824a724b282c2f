"""run.py's decisions. CI runs it for real, so here pip and apt-get only note how they were called."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
LINUX_NEEDS = "desktop_app/ontolens_desktop/linux.py"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="System packages are installed only on Linux")


@pytest.fixture
def run(tmp_path):
    """The script, in a checkout of its own."""
    for name in ("run.py", "pyproject.toml", "requirements.lock", LINUX_NEEDS):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, tmp_path / name)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def installations(run, monkeypatch):
    targets = []

    def pip_install(*arguments):
        run.PROGRAMS.mkdir(parents=True, exist_ok=True)
        Path(run.PYTHON).touch()
        targets.append(arguments[-1])

    monkeypatch.setattr(run, "pip_install", pip_install)
    monkeypatch.setattr(run, "install_system_packages", lambda: None)
    monkeypatch.setattr(run, "hand_over", lambda command: command)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.chdir(run.ROOT.parent)
    return targets


@pytest.fixture
def bare_system(run, tmp_path, monkeypatch):
    """One that lacks a library. Call it with a user's id and shell scripts to stand for programs."""
    needs = tmp_path / LINUX_NEEDS
    needs.write_text(needs.read_text() + '\nQT_LIBRARIES = {"libabsent1": "libabsent.so.1"}\n')
    programs = tmp_path / "programs"
    programs.mkdir()
    (programs / "env").symlink_to(shutil.which("env"))
    monkeypatch.setenv("PATH", str(programs))

    def set_up(user, scripts):
        monkeypatch.setattr(os, "geteuid", lambda: user)
        for name, script in scripts.items():
            (programs / name).write_text(f"#!/bin/sh\n{script}\n")
            (programs / name).chmod(0o700)

    return set_up


def test_it_installs_only_when_something_is_lacking(run, installations):
    for arguments in ([], ["status", "x"], ["test"], [], ["test"]):
        run.main(arguments)
    assert installations == [".", ".[dev]"]
    run.LOCK.write_text(run.LOCK.read_text() + "six==1.16.0\n")
    run.main([])
    assert installations == [".", ".[dev]", "."]


@pytest.mark.usefixtures("installations")
def test_arguments_are_passed_on_and_relative_paths_keep_their_meaning(run):
    program, *arguments = run.main(["search", "my library", "a b"])
    assert (Path(program).name, arguments) == ("ontolens", ["search", "my library", "a b"])
    assert Path.cwd() == run.ROOT.parent
    assert run.main(["test", "-x"])[1:] == ["-m", "pytest", "-x"]
    assert os.environ["QT_QPA_PLATFORM"] == "offscreen"


def test_an_old_python_is_told_so():
    pretend = "import runpy, sys; sys.version_info = (3, 10); sys.version = '3.10.4 (main)'; "
    done = subprocess.run(
        [sys.executable, "-c", pretend + "runpy.run_path('run.py')"], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 1
    assert done.stderr == "Ontolens needs Python 3.11 or newer, and this is Python 3.10.4.\n"


@on_linux
@pytest.mark.parametrize(("user", "sudo"), [(0, "exit 1"), (1000, 'shift; exec "$@"')])
def test_missing_libraries_are_installed_where_that_is_allowed(run, bare_system, capfd, user, sudo):
    bare_system(user, {"apt-get": 'echo "ran $*"', "sudo": sudo})
    run.install_system_packages()
    output, remarks = capfd.readouterr()
    assert "ran update\nran install -y --no-install-recommends libabsent1" in remarks
    assert "sudo" not in remarks
    assert not output


@on_linux
@pytest.mark.parametrize("programs", [{}, {"apt-get": "echo ran"}, {"apt-get": "echo ran", "sudo": "exit 1"}])
def test_otherwise_the_line_to_install_them_is_printed(run, bare_system, capfd, programs):
    bare_system(1000, programs)
    run.install_system_packages()
    remarks = capfd.readouterr().err
    assert "sudo apt-get update && sudo apt-get install -y --no-install-recommends libabsent1" in remarks
    assert "ran" not in remarks
