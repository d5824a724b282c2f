"""Ties a process and its descendants to this one, so that they end when it does, however it ends.

The system does the killing, so it works on a child that is stuck in native code.
"""

import contextlib
import os
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from typing import IO, Any

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
    _EXTENDED_LIMIT_INFORMATION = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    class _JobLimits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION on 64-bit Windows."""

        _fields_ = (("times", ctypes.c_int64 * 2), ("flags", wintypes.DWORD), ("rest", ctypes.c_byte * 124))

    class _Tether:
        """A job object, which kills its processes when its only handle closes."""

        def __init__(self) -> None:
            self._job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
            if not _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), ctypes.sizeof(limits)
            ):
                raise ctypes.WinError(ctypes.get_last_error())
            self.options: dict[str, Any] = {
                "creationflags": subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
            }

        def adopt(self, pid: int) -> None:
            process = wintypes.HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            _kernel.AssignProcessToJobObject(self._job, process)
            _kernel.CloseHandle(process)

        def cut(self) -> None:
            _kernel.CloseHandle(self._job)

else:

    class _Tether:
        """A process group, led by a shell that kills it when a pipe from this process closes."""

        def __init__(self) -> None:
            self._leader = subprocess.Popen(
                ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
            self.options: dict[str, Any] = {"process_group": self._leader.pid}

        def cut(self) -> None:
            # macOS refuses to signal a group whose members have all ended.
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader.pid, signal.SIGKILL)
            self._leader.communicate()


class Family:
    """A process with pipes to its standard input and output, and all that it starts."""

    def __init__(
        self,
        command: list[str],
        environment: Mapping[str, str],
        errors: IO[bytes],
        descriptors: Sequence[int],
    ) -> None:
        self._tether = _Tether()
        try:
            self.process: subprocess.Popen[bytes] = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment,
                pass_fds=descriptors,
                **self._tether.options,
            )
        except BaseException:
            self._tether.cut()
            raise
        if sys.platform == "win32":
            self._tether.adopt(self.process.pid)
        self._killed = False

    def kill(self) -> None:
        if not self._killed:
            self._killed = True
            self._tether.cut()
            self.process.kill()
            self.process.wait()
