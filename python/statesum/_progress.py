"""One line of progress, on a terminal or under a notebook's cell."""

import shutil
import sys
import time

QUIET_SECONDS = 1.0


def is_watched() -> bool:
    """Whether standard error goes where a person sees it, and a line can be written over."""
    stream = sys.stderr
    return stream is not None and (stream.isatty() or type(stream).__module__.startswith("ipykernel"))


class ProgressLine:
    def __init__(self) -> None:
        self._start = time.monotonic()
        self._width = 0

    def show(self, task: str, done: float, total: float) -> None:
        seconds = time.monotonic() - self._start
        if seconds < QUIET_SECONDS:
            return

        amount = f": {done / total:.0%}" if total else f": {done:,.0f}" if done else ""
        text = f"{task}{amount} ({seconds:.0f} s)"[: shutil.get_terminal_size().columns - 1]
        self._width = max(self._width, len(text))
        print("\r" + text.ljust(self._width), end="", file=sys.stderr, flush=True)

    def wipe(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
