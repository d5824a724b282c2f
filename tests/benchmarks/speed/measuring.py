"""Clocks and memory gauges."""

import contextlib
import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np
import psutil

_SAMPLE_SECONDS = 0.02


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    """Of this process and of its children that have ended."""


def cost_of(work):
    started, used = time.perf_counter(), sum(os.times()[:4])
    work()
    return Cost(time.perf_counter() - started, sum(os.times()[:4]) - used)


class Queries(NamedTuple):
    warm_up: list[str]
    timed: list[str]

    def rewritten(self, rewrite):
        return Queries(*([rewrite(it) for it in part] for part in self))


def milliseconds(ask, queries):
    """Each timed query is asked once, so no cache of whole answers can help."""
    for query in queries.warm_up:
        ask(query)
    times = []
    for query in queries.timed:
        started = time.perf_counter()
        ask(query)
        times.append(time.perf_counter() - started)
    return 1000 * np.array(times)


class Outcome(NamedTuple):
    value: Any
    peak_bytes: int


def in_fresh_process(function, *arguments):
    """With the peak resident memory of that process and its descendants together, mapped files included."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        process = psutil.Process(pool.submit(os.getpid).result())
        future = pool.submit(function, *arguments)
        peak = 0
        while not wait([future], _SAMPLE_SECONDS).done:
            with contextlib.suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(it.memory_info().rss for it in family))
        return Outcome(future.result(), max(peak, process.memory_info().rss))


def resident_bytes():
    return psutil.Process().memory_info().rss


def megabytes_in(folder):
    return sum(it.stat().st_size for it in folder.rglob("*") if it.is_file()) / 1e6
