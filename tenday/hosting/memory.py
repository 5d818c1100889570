"""Keeping a server that runs for months small."""

import ctypes
import os
import platform

M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap that seldom shrinks. Python's threads take turns, so one is enough."""
    if platform.libc_ver()[0] == "glibc" and "MALLOC_ARENA_MAX" not in os.environ:
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)
        os.environ["MALLOC_ARENA_MAX"] = "1"  # For worker processes.
