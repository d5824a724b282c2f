"""Long work in a child process, with progress, that stops as soon as it is cancelled."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import TypeVar

from ontolens.processes.child import Child
from ontolens.progress import Monitor, Progress

Result = TypeVar("Result")

_POLL_SECONDS = 0.05


def in_child(
    monitor: Monitor, function: Callable[..., Result], *args: object, environment: Mapping[str, str]
) -> Result:
    """The function may `send` Progress. The monitor is only ever called in this thread."""
    messages: SimpleQueue[Progress] = SimpleQueue()
    with ThreadPoolExecutor(1) as thread, Child(environment) as child:
        call = thread.submit(child.call, function, *args, on_message=messages.put)
        while True:
            is_done = bool(wait([call], _POLL_SECONDS).done)
            while not messages.empty():
                monitor.report(*messages.get())
            if is_done:
                return call.result()
            monitor.check()
