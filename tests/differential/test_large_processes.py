"""The fast paths that only large processes take, each against its slow twin, on seeded random models.

`--verify` solves again with the machine alone, a state at a time, and without an order for vectors.
Elimination and the tables are off, since they would answer some of these models first.
"""

import json
from fractions import Fraction
from random import Random

import pytest

from program_under_test import statesum
from walks import Walk

PRIME = 1000000007


def ask(folder, lines, question, *options, without="elimination,tables"):
    (folder / "model.py").write_text("\n".join(["from random import *", "from statesum import *", *lines, ""]))
    done = statesum(question, f"{folder}/model.py:model", "--json", "--without", without, *options)
    assert done.returncode == 0, "\n".join([*lines, done.stderr])
    assert "--verify" not in options or "verified by the machine" in done.stderr
    return json.loads(done.stdout)


def walk_with_wide_draws(random):
    goal, width = random.randint(3000, 9000), random.choice([32, 100, 255, 256, 257, 1000, 5000])
    low = random.randint(1, 40)
    sign, other = random.choice(["+-", "-+"])
    step = f"x {sign}= randint({low}, {low + width - 1})"

    def mark():
        return int(f"{sign}{random.randint(1, goal + width)}")

    ahead = ">" if sign == "+" else "<"
    extras = [
        f"if x {ahead} {mark()}: flag = 1",
        f"if x == {mark()}: return 0",
        f"if x {ahead} {mark()}: x {sign}= {random.randint(1, 50)}",
        f"if x {ahead} {mark()}: x {sign}= randint(1, {random.randint(32, 700)})",
        f"if x // 500 % 3 == 1: x {sign}= 7",
        f"if x == {mark()}: x {sign}= choice([1, 2])",
        f"if not x {ahead} {mark()}: turns += 2",
        f"require(x != {mark()})",
        f"x {other}= 0",
    ]
    body = [step, "turns += 1", *random.sample(extras, random.randint(0, 3))]
    outcome = random.choice(
        [f"x {ahead} {mark()}", "turns", f"flag + (x {ahead} {int(sign + str(goal + width // 2))})", "x"]
    )
    return [
        "def model():",
        "    x = flag = turns = 0",
        f"    while {int(sign + str(goal))} {ahead} x:",
        *(f"        {line}" for line in body),
        f"    return {outcome}",
    ]


@pytest.mark.parametrize("seed", range(60))
def test_tables_and_windows_agree_with_the_machine(tmp_path, seed):
    lines = walk_with_wide_draws(Random(seed))
    by_windows = ask(tmp_path, lines, "mean", "--mod", PRIME, "--verify")
    assert ask(tmp_path, lines, "mean", "--mod", PRIME, without="elimination")["residue"] == by_windows["residue"]


def test_a_long_row_is_the_same_on_two_threads(tmp_path):
    lines = [
        "def model():",
        "    total = 0",
        "    for item in range(40):",
        "        total += choice([0, 0, item * item * 7919 % 99991, 1])",
        "    return total % 1000 == 7 and total < 800000",
    ]
    alone, together = (
        ask(tmp_path, lines, "prob", "--float", "--stats", "--threads", threads, without="elimination")
        for threads in (1, 2)
    )
    assert alone == together
    assert alone["notes"][0].startswith("route: a table")


@pytest.mark.parametrize("seed", range(150))
def test_shift_rules_agree_with_the_machine(tmp_path, seed):
    answer = ask(tmp_path, Walk(Random(seed)).model(), "mean", "--mod", PRIME, "--verify")
    assert answer["modulus"] == str(PRIME)


def test_a_fault_at_one_state_of_a_large_box_is_met(tmp_path):
    lines = [
        "from random import randrange",
        "def model():",
        "    x = y = 0",
        "    while x < 300 and y < 300:",
        "        step = randrange(2)",
        "        x, y = x + step, y + 1 - step",
        "        assert x != 211 or y != 173",
        "    return x > y",
    ]
    (tmp_path / "model.py").write_text("\n".join(lines))
    done = statesum("prob", tmp_path / "model.py")
    assert done.returncode == 2
    assert "x = 211, y = 173" in done.stderr


def walk_on_a_board(random):
    side = random.randint(12, 45)
    moves = [(random.randint(-2, 2), random.randint(-2, 2)) for _ in range(random.randint(2, 7))]
    moves += [(-down, -right) for down, right in moves[: random.randint(1, 7)]]
    wall = random.choice(["return 0", f"x, y = x % {side}, y % {side}", f"x = y = {side // 2}"])
    extra = random.choice(["pass", "if x == 3: y += choice([0, 1])", "if random() < 1 / 50: return 1"])
    return [
        f"MOVES = {moves}",
        "def model():",
        f"    x = y = {side // 2}",
        f"    for _ in range({random.randint(100, 160)}):",
        "        down, right = choice(MOVES)",
        "        x += down",
        "        y += right",
        f"        {extra}",
        f"        if not (0 <= x < {side} and 0 <= y < {side}): {wall}",
        "    return 2 + x + 3 * y",
    ]


@pytest.mark.parametrize("seed", range(25))
def test_rows_in_vectors_enclose_the_exact_answer(tmp_path, seed):
    lines = walk_on_a_board(Random(seed))
    bounds = ask(tmp_path, lines, "mean", "--float", "--verify")
    assert Fraction(bounds["low"]) <= Fraction(ask(tmp_path, lines, "mean")["exact"]) <= Fraction(bounds["high"])


@pytest.mark.parametrize("seed", range(6))
def test_two_threads_number_the_states_as_one_does(tmp_path, seed):
    random = Random(seed)
    goal = random.randint(45, 55)
    lines = [
        "def model():",
        "    a = b = c = 0",
        f"    while a < {goal} and b < {goal} and c < {goal}:",
        f"        who = randrange({random.randint(3, 6)})",
        "        if who == 0: a += 1",
        "        elif who == 1: b += 1",
        "        elif who == 2: c += 1",
        "        else: a, c = a + 2, c + who - 3",
        f"    return {random.choice(['a > b', 'a + 60 * b', 'max(a, b) - c'])}",
    ]

    # The last digits of bounds depend on the order of the additions, and so on the states' numbers.
    alone, together = (ask(tmp_path, lines, "mean", "--float", "--threads", threads) for threads in (1, 2))
    assert alone == together
