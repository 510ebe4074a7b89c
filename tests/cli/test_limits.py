"""The limits on memory and time hold on every path, also within one step of a library."""

import json
import os
import resource
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from program_under_test import PROGRAM

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc, and Linux's units of memory")

MODELS = """
from math import exp, sqrt
from random import choice, choices, randint, shuffle
from statesum import decide, grid

def huge(base=2, n=10):
    return base**n + randint(0, 1)

def written(n=10):
    return len(str((1 << n) + randint(0, 1)))

def binary(n=10):
    return len(bin((1 << n) + randint(0, 1)))

def modular_power(n=10**6):
    return pow(3, 1 << n, (1 << n) + 2 * randint(1, 2) + 1) % 7

def real_power(n=10**6):
    return sqrt(2) ** (1 << n) > randint(0, 1)

def long_list(n=10):
    items = [0] * n
    items[randint(0, 1)] = 1
    return items[randint(0, 1)]

def long_tuple(n=10):
    return tuple(range(n))[randint(0, 1)]

def long_text(n=10):
    return len((" ab" * n).strip()) + len("".join(["a"] * (n // 4))) + randint(0, 0)

def long_deck(n=10):
    deck = list(range(n))
    shuffle(deck)
    return deck[0] == 0

def doubled_tuple():
    parts = (randint(0, 1),)
    for _ in range(60):
        parts = (parts, parts)
    return parts

def die(n=10):
    return randint(1, n)

def size_of(value=()):
    return len(value) + randint(0, 1)

def walk(n=10, is_game=False):
    x = y = n // 2
    steps = 0
    while 0 < x < n and 0 < y < n:
        if decide([0, 1]) if is_game else randint(0, 1):
            x += choice([-1, 1])
        else:
            y += choice([-1, 1])
        steps += 1
    return steps

def endless():
    x = 1
    while x % 1000003:
        x = randint(0, 1) + 2 * x
    return x % 2

def ring(n=10, m=10):
    x = 0
    for _ in range(n):
        x = (3 * x + choice([0, 1, 1])) % m
    return x == 0

def rare_steps(k=10**12):
    x = steps = 0
    while x < 3:
        x = choices([0, x + 1], [1, exp(-k)])[0]
        steps += 1
    return steps

def board(m=3, n=3):
    return not any(a and b for a, b in grid(m, n).pairs())
"""

# A child's peak starts at its parent's, so a small process stands between the tests and the program.
MEASURE = """
import json, resource, subprocess, sys
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, timeout=100)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([done.returncode, usage.ru_maxrss * 1024, usage.ru_utime + usage.ru_stime]))
"""

FORCED = "ended at once"


@pytest.fixture
def command_of(folder):
    (folder / "big.py").write_text(MODELS)

    def command_of(text):
        question, model, *rest = shlex.split(text)
        return [str(PROGRAM), question, f"{folder}/big.py:{model}", *rest, "--threads", "1"]

    return command_of


@pytest.fixture
def measure(command_of, folder):
    """Gives the status, the message, the peak of memory in bytes, and the seconds of processor time."""

    def measure(text):
        command = [sys.executable, "-S", "-c", MEASURE, *command_of(text)]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
        status, peak, seconds = json.loads(done.stdout)
        return status, done.stderr, peak, seconds

    return measure


# The library has no guard behind it, so these must stop without one.
@pytest.mark.parametrize(
    "command",
    [
        "mean huge base=3 n=600000000",
        "mean huge n=200000000",
        "mean written n=300000000",
        "mean binary n=90000000",
        "mean long_tuple n=20000000",
        "prob long_deck n=10**7",
        "mean walk n=400",
        "mean walk n=200 --float --tol 1e-60",
        "mean walk n=400 is_game=True --maximize --float",
        "prob endless",
        "prob ring n=10**18 m=100003 --mod 1000000007",
        "recurrence ring m=50021 --in n",
        "count board m=1 n=10**8",
        "growth board m=34 --in n",
        "count board m=n=37 --float",
        "count board m=n=32 --sweep general",
        "count board m=n=10**4",
        "marginals board m=2 n=200000 --float",
        "sample board m=n=8 --samples 100000",
        "mean die --mod 3**300000000",
    ],
)
def test_a_question_stops_itself_at_the_memory_limit(measure, command):
    status, message, peak, _ = measure(command + " --memory 200M")
    assert status == 3 and ("memory" in message or "too large" in message)
    assert peak < 260e6 and FORCED not in message


@pytest.mark.parametrize("command", ["mean long_list n=20000000", "dist die n=10**6", "mean size_of value=@many.json"])
def test_the_program_keeps_the_memory_limit_within_a_step(measure, folder, command):
    (folder / "many.json").write_text("[" + "1," * 7_000_000 + "1]")
    status, message, peak, _ = measure(command + " --memory 200M")
    assert status == 3 and "memory" in message and peak < 260e6


def test_long_text_takes_little_more_than_its_size(measure):
    status, _, peak, _ = measure("mean long_text n=6000000 --memory 200M")
    assert status == 0 and peak < 200e6


def test_the_variables_that_fill_the_memory_are_named(measure):
    status, message, *_ = measure("prob endless --exact --memory 30M")
    assert status == 3 and "`x`" in message


@pytest.mark.parametrize("command", ["mean huge base=3 n=600000000", "count board m=1 n=10**9"])
def test_an_allocation_that_fails_in_gmp_or_flint_is_a_limit(command_of, command):
    def limit_data():
        resource.setrlimit(resource.RLIMIT_DATA, (60 << 20, 60 << 20))

    words = command_of(command + " --memory 1T")
    done = subprocess.run(words, preexec_fn=limit_data, capture_output=True, text=True, timeout=100)
    assert (done.returncode, done.stdout) == (3, "")
    assert "no more memory" in done.stderr


@pytest.mark.parametrize("command", ["mean rare_steps", "dist rare_steps", "prob real_power"])
def test_a_real_too_far_from_1_is_a_limit(measure, command):
    status, message, *_ = measure(command + " --timeout 60")
    assert status == 3 and "close to zero" in message


# One thread cannot spend more processor time than has passed, and a busy machine only makes it spend less.
SLOW = ["mean modular_power", "mean huge n=100000000", "dist doubled_tuple", "mean walk n=200", "count board m=n=34"]


@pytest.mark.parametrize("command", SLOW)
def test_the_timeout_is_kept_to_a_second(measure, command):
    status, message, _, seconds = measure(command + " --timeout 0.3")
    assert status == 3 and "time limit" in message
    assert seconds < 1.3


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@pytest.mark.parametrize("command", SLOW)
def test_an_interrupt_is_heard_within_a_second(command_of, command):
    with subprocess.Popen(command_of(command + " --timeout 100"), stderr=subprocess.PIPE) as process:
        while process.poll() is None and processor_seconds(process) < 0.2:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        before = processor_seconds(process)

        # The process is left unreaped, so that its times can still be read.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        assert processor_seconds(process) - before < 1
        assert process.wait() == 130
