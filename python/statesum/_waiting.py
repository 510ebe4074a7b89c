"""Runs the engine so that Ctrl-C stops it.

Python handles signals only in its main thread, between two of its own steps. So that thread hands the work to
another, and waits in short turns.
"""

import functools
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from . import _engine
from ._errors import note
from ._progress import ProgressLine

Result = TypeVar("Result")

TURN_SECONDS = 0.1
SECONDS_TO_STOP = 0.5


@functools.cache
def _workers() -> ThreadPoolExecutor:
    # Threads are kept, because the arithmetic has caches for each thread that would be lost with it.
    return ThreadPoolExecutor(thread_name_prefix="statesum")


# A child process has none of its parent's threads.
os.register_at_fork(after_in_child=_workers.cache_clear)


def run_watched(work: Callable[[_engine.Watch], Result], shows_progress: bool) -> Result:
    watch = _engine.Watch()
    if threading.current_thread() is not threading.main_thread():
        return work(watch)

    line = ProgressLine()
    future = _workers().submit(work, watch)
    try:
        while not wait([future], TURN_SECONDS).done:
            if warning := watch.take_warning():
                line.wipe()
                note(warning)
            if shows_progress:
                line.show(*watch.progress() or ("working", 0, 0))
    except BaseException:
        watch.cancel()
        wait([future], SECONDS_TO_STOP)
        raise
    finally:
        line.wipe()
    return future.result()
