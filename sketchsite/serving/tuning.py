"""Settings of the server's two processes."""

import gc
import resource
import sys

from recognition.graphs import warming
from sketchsite.symbols import readers

SWITCH_SECONDS = 0.0002
YOUNG_OBJECTS = 20_000
OPEN_FILES = 10_240


def tune() -> None:
    """Call it once everything is imported."""
    # The event loop and the writer each wait this long for a thread that renders a page, at every system call.
    sys.setswitchinterval(SWITCH_SECONDS)
    # Most of a message's thousands of lists should die before any collection looks at them.
    gc.set_threshold(YOUNG_OBJECTS)
    # Else each full collection walks every module, and holds up every socket meanwhile.
    gc.collect()
    gc.freeze()


def prepare_engine() -> None:
    warming.warm_up()
    readers.warm_up()
    tune()


def allow_many_sockets() -> None:
    """macOS starts at 256 open files, which a large class outgrows."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < OPEN_FILES:
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard if 0 <= hard < OPEN_FILES else OPEN_FILES, hard))
