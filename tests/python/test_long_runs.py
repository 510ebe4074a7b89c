"""While the engine works, Python goes on: other threads run, Ctrl-C is heard, and progress shows."""

import multiprocessing
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import randint

import pytest

import statesum
from statesum import grid

ENDLESS = {"m": 22, "n": 200}


def power_grid(m=3, n=3):
    return not any(a and b for a, b in grid(m, n).pairs())


@pytest.fixture
def heard_interrupts():
    """A shell starts a background job with Ctrl-C ignored, and Python then installs no handler."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_ctrl_c_stops_the_engine_within_a_second(heard_interrupts):
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    start = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        statesum.count(power_grid, ENDLESS, sweep="general", timeout=30)
    assert time.monotonic() - start < 1.5

    time.sleep(0.5)
    spent = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - spent < 0.05
    assert statesum.count(power_grid) == 63


def test_progress_shows_and_is_wiped(capsys):
    with pytest.raises(statesum.LimitError, match="time"):
        statesum.count(power_grid, ENDLESS, sweep="general", timeout=1.5, progress=True)
    shown = capsys.readouterr().err
    assert "(1 s)" in shown
    assert shown.endswith(" \r")


def doubling():
    x = 0
    for _ in range(40):
        x = 2 * x + randint(0, 1)
    return int(str(x)[::-1]) % 3 == 0


@pytest.mark.filterwarnings("ignore:the states grow")
def test_a_refusal_carries_an_estimate():
    with pytest.raises(statesum.LimitError, match="simulated") as refusal:
        statesum.prob(doubling, timeout=0.3)
    assert abs(refusal.value.estimate - 1 / 3) < 5 * refusal.value.standard_error and refusal.value.trials >= 20

    with pytest.raises(statesum.LimitError) as refusal:
        statesum.count(doubling, timeout=0.1)
    assert refusal.value.estimate is None


def test_threads_ask_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda n: statesum.count(power_grid, {"n": n}), [1, 2, 3, 4])) == [5, 17, 63, 227]


def test_a_forked_process_can_ask():
    assert statesum.count(power_grid) == 63
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(statesum.count, [power_grid]).get(timeout=30) == 63
