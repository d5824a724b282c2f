import re
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
LOCK = (ROOT / "requirements.lock").read_text(encoding="utf-8")
ADVICE = "requirements.lock is out of step with pyproject.toml: run `python run.py lock`"


def declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    return [Requirement(line) for group in groups for line in group]


def locked():
    """Each pin, and the comment under it that says what asks for it."""
    return [
        (Requirement(pin), via) for pin, via in re.findall(r"^(\w.*)\n((?: +#.*\n)*)", LOCK, re.MULTILINE)
    ]


def test_the_lock_was_made_from_exactly_the_declared_dependencies():
    direct = {pin.name for pin, via in locked() if "(pyproject.toml)" in via}
    assert direct == {canonicalize_name(it.name) for it in declared()}, ADVICE


def test_every_pin_is_within_its_declared_range():
    for requirement in declared():
        for pin, _ in locked():
            if pin.name == canonicalize_name(requirement.name):
                (exact,) = pin.specifier
                assert requirement.specifier.contains(exact.version), f"{ADVICE} ({pin})"


def test_the_lock_holds_exact_versions_and_no_address():
    assert {it.operator for pin, _ in locked() for it in pin.specifier} == {"=="}
    assert not re.search(r"[/\\@]|^-", LOCK, re.MULTILINE)
