import contextlib
import fcntl
import os
import pty
import struct
import subprocess
import termios

import pytest

from program_under_test import PROGRAM, statesum

MODELS = """
from random import choice, randint
from statesum import edges, grid, tiling

def six(m=1, n=6):
    return all(randint(1, n) == 1 for _ in range(m))

def die(n=2):
    return randint(1, n)

def pair():
    return randint(1, 2), randint(1, 3)

def echo(value=0):
    return choice([str(value)])

def endless():
    x = randint(1, 2)
    while x:
        x = x * 5 % 2**61 + 1
    return x

def pick(items=(1, 2)):
    return choice(items)

def value_of(n=1):
    return choice([n])

def ladder(n=3):
    return all(randint(1, 6) == face for face in range(1, n + 1))

def stripes(rows=2, cols=3, values=(0, 1)):
    g = grid(rows, cols, values, where=lambda r, c: (r, c) != (0, 1))
    return all(x == values[c % 2] for (r, c), x in g.items())

def bricks(cols=3, wrap=None):
    tiling(1, cols, ["##"], wrap=wrap, where=lambda r, c: c != 1)

def ring(rows=2, cols=2, wrap=None):
    return edges(rows, cols, wrap=wrap).is_cycle()
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "m.py").write_text(MODELS)
    return tmp_path


@pytest.fixture
def run(folder):
    return lambda *words, **options: statesum(*words, cwd=folder, **options)


@pytest.fixture
def on_terminal(folder):
    """Gives what a command shows on a terminal of some width."""

    def on_terminal(*words, width=80, **environment):
        screen, terminal = pty.openpty()
        fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, width, 0, 0))
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", **environment}
        shown = b""
        with subprocess.Popen([PROGRAM, *words], cwd=folder, env=environment, stdout=terminal) as process:
            os.close(terminal)
            with contextlib.suppress(OSError):  # how a terminal says that the writer is gone
                while chunk := os.read(screen, 4096):
                    shown += chunk
        os.close(screen)
        assert process.returncode == 0
        return shown.decode().replace("\r\n", "\n")

    return on_terminal
