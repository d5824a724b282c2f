"""Runs Ontolens from a checkout, and first installs whatever it needs into .venv.

python run.py               open the window
python run.py ARGS          run `ontolens ARGS`
python run.py test [ARGS]   run the tests, with no display
python run.py lock [ARGS]   write requirements.lock from pyproject.toml
"""

import sys

if sys.version_info < (3, 11):  # noqa: UP036  # whatever Python the user has is the one that runs this
    sys.exit("Ontolens needs Python 3.11 or newer, and this is Python " + sys.version.split()[0] + ".")

import hashlib
import importlib.util
import os
import runpy
import shutil
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))


def main(arguments: "list[str]") -> int:
    command, rest = arguments[:1], arguments[1:]
    if command == ["lock"]:
        return lock(rest)
    is_test = command == ["test"]
    needs_installing = not is_installed(with_tools=is_test)
    if sys.platform == "linux" and (needs_installing or is_test or not arguments):
        install_system_packages()
    if needs_installing:
        install(with_tools=is_test)
    if is_test:
        os.chdir(ROOT)
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
        return hand_over([PYTHON, "-m", "pytest", *rest])
    return hand_over([str(PROGRAMS / "ontolens"), *arguments])


def stamp(with_tools: bool) -> Path:
    """A file whose presence says that this very set of dependencies was installed to the end."""
    inputs = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes() + LOCK.read_bytes()
    return VENV / f"installed-{'dev' if with_tools else 'app'}-{hashlib.sha256(inputs).hexdigest()[:16]}"


def is_installed(with_tools: bool) -> bool:
    return Path(PYTHON).exists() and (stamp(True).exists() or stamp(with_tools).exists())


def install(with_tools: bool) -> None:
    say(f"Installing Ontolens and its dependencies into {VENV}. This takes a few minutes, once.")
    for earlier in VENV.glob("installed-*"):
        earlier.unlink()
    pip_install("--constraint", LOCK.name, "--editable", ".[dev]" if with_tools else ".")
    stamp(with_tools).touch()


def pip_install(*arguments: str) -> None:
    if not Path(PYTHON).exists() or not succeeds([PYTHON, "-m", "pip", "--version"], quietly=True):
        require([sys.executable, "-m", "venv", "--clear", str(VENV)], f"{VENV} could not be created.")
    require([PYTHON, "-m", "pip", "install", *arguments], "The installation failed; pip says why above.")


def lock(arguments: "list[str]") -> int:
    pip_install("--quiet", "uv")
    os.chdir(ROOT)
    options = ["--quiet", "--universal", "--all-extras", "--python-version=3.11", "--output-file", LOCK.name]
    options.append("--custom-compile-command=python run.py lock")
    return hand_over([PYTHON, "-m", "uv", "pip", "compile", "pyproject.toml", *options, *arguments])


def install_system_packages() -> None:
    """A failure doesn't stop the run, since the command line works without Qt."""
    packages = runpy.run_path(str(ROOT / "desktop_app/ontolens_desktop/linux.py"))["missing_packages"]()
    if not importlib.util.find_spec("ensurepip"):  # Debian ships it apart from Python
        packages.append(f"python3.{sys.version_info.minor}-venv")
    if not packages:
        return
    update, add = ["apt-get", "update"], ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    as_root = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if shutil.which("apt-get") and succeeds([*as_root, "apt-get", "--version"], quietly=True):
        say(f"Installing system packages: {' '.join(packages)}")
        succeeds([*as_root, *update])  # one unreachable source fails it, yet the others may have the packages
        if succeeds([*as_root, "env", "DEBIAN_FRONTEND=noninteractive", *add]):
            return
    say("Some system packages are missing. On Debian or Ubuntu, install them with:")
    say(f"  sudo {' '.join(update)} && sudo {' '.join(add)}")


def succeeds(command: "list[str]", quietly: bool = False) -> bool:
    """Its output goes to standard error, which leaves standard output to Ontolens's results."""
    output = subprocess.DEVNULL if quietly else sys.stderr
    try:
        return not subprocess.call(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    except FileNotFoundError:
        return False


def require(command: "list[str]", failure: str) -> None:
    if not succeeds(command):
        sys.exit(failure)


def hand_over(command: "list[str]") -> int:
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Windows sends Ctrl+C to the child as well
    return subprocess.call(command)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
