"""Settings of the server's two processes that keep one socket's work from holding up the others."""

import ctypes
import gc
import platform
import sys

import numpy as np

from recognition.graphs.board import read_graph

SWITCH_SECONDS = 0.001
YOUNG_OBJECTS = 20_000
OPEN_FILES = 10_240
GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
M_ARENA_MAX = -8
"""From glibc's malloc.h."""


def tune() -> None:
    """Call it once everything is imported."""
    # The event loop and a committing thread each wait this long for a recogniser, at every system call.
    sys.setswitchinterval(SWITCH_SECONDS)
    # Most of a message's thousands of lists should die before any collection looks at them.
    gc.set_threshold(YOUNG_OBJECTS)
    # Else each full collection walks every module, and holds up every socket meanwhile.
    gc.collect()
    gc.freeze()
    if GLIBC:  # or each thread keeps a heap of its own, which does not shrink
        GLIBC.mallopt(M_ARENA_MAX, 1)


def prepare_engine() -> None:
    """Reads a ring with a line in it, so that the first student does not wait for the weights."""
    ring = np.exp(1j * np.linspace(0, 2 * np.pi))
    read_graph([np.column_stack((ring.real, ring.imag)), np.array([[0, -0.5], [0, 0.5]])])
    tune()


def allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        # macOS starts at 256, which a large class outgrows.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < OPEN_FILES:
            resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < OPEN_FILES else OPEN_FILES, hard))


def give_back_memory() -> None:
    """A quiet Python would not collect, and glibc keeps what is freed."""
    gc.collect()
    if GLIBC:
        GLIBC.malloc_trim(0)
