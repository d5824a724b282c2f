"""Figures, and the Markdown that shows them."""

import os
import platform
import re
from pathlib import Path
from typing import NamedTuple

import psutil


class Against(NamedTuple):
    """A cost beside a peer's. The target is met if the peer's is at least `times` ours."""

    work: str
    ours: float
    unit: str
    peer: str
    theirs: float
    times: float

    def cells(self):
        ratio = self.theirs / self.ours
        return [
            self.work,
            amount(self.ours, self.unit),
            f"{self.peer}: {amount(self.theirs, self.unit)}",
            f"{ratio:.2f}×",
            f"{self.times:g}×",
            _verdict(ratio >= self.times),
        ]


class Within(NamedTuple):
    """A cost with no peer, and perhaps a limit."""

    work: str
    ours: float
    unit: str
    limit: float | None = None

    def cells(self):
        cells = [self.work, amount(self.ours, self.unit), "", ""]
        if self.limit is None:
            return [*cells, "", ""]
        return [*cells, f"{self.limit:g} {self.unit}", _verdict(self.ours <= self.limit)]


FIGURE_COLUMNS = ["work", "Ontolens", "peer", "peer ÷ Ontolens", "target", ""]


def amount(value, unit):
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:#.3g} {unit}"


def print_table(columns, rows):
    """Each row appears as soon as it is measured."""
    print(f"| {' | '.join(columns)} |\n|{' --- |' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
    print()


def hardware():
    details = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return (
        f"{model[1] if model else platform.processor()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}. Load average at the start: {psutil.getloadavg()[0]:.1f}."
    )


def _verdict(is_met):
    return "met" if is_met else "**missed**"
