"""Scripts against CPython: slicing, trial loops, nested lists and numpy's arrays."""

import itertools
import json
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest

import check
import reference
from compare import agrees
from program_under_test import statesum


@pytest.fixture
def ask(tmp_path):
    def ask(text, model, question, *words):
        (tmp_path / "m.py").write_text(text)
        done = statesum(question, f"m.py:{model}", *words, "--json", "--timeout", "10", cwd=tmp_path)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return ask


def enumerated(text, model, words, parameters, outcome):
    function, _ = reference.load(text.encode(), model, parameters, outcome)
    return check.enumerated(reference.every_run(function, lambda: False), words)


TALLIES = """
import random
from collections import Counter, defaultdict

n = 3
wins = losses = done = 0
results, faces, by_total, seen = [], [0, 0, 0], defaultdict(int), {}

def note(total):
    global noted
    noted += total

noted = 0
while done < n:
    a, b = random.randint(0, 2), random.randint(0, 1)
    results.append(a + b)
    faces[a] += 1
    by_total[a + b] += 1
    if a in seen:
        seen[a] += 1
    else:
        seen[a] = 1
    note(a)
    if a > b:
        wins += 1
    else:
        losses += 1
    done += 1
for total in sorted(by_total):
    print(total, by_total[total] / n)
"""

OUTCOMES = [
    "wins / n", "wins / (wins + losses)", "sum(results) / len(results)", "results.count(2) / done", "faces[1] / n",
    "by_total[2] / n", "seen.get(1, 0) / n", "noted / n", "len([r for r in results if r > 1]) / len(results)",
    "sum(r * r for r in results) / n", "faces[0] / sum(faces)",
]  # fmt: skip


@pytest.mark.parametrize("outcome", OUTCOMES)
def test_a_million_trials_have_the_mean_of_one(ask, outcome):
    wanted = enumerated(TALLIES, "__main__", ["mean"], {"n": 1}, outcome)["exact"]
    assert ask(TALLIES, "__main__", "mean", "n=10**6", "--outcome", outcome)["exact"] == wanted


@pytest.mark.parametrize("outcome", [*OUTCOMES, "len(by_total)", "len(seen)", "max(results)", "results[0] * wins"])
def test_slicing_keeps_the_variance_of_a_few_trials(ask, outcome):
    wanted = enumerated(TALLIES, "__main__", ["variance"], {}, outcome)["exact"]
    assert ask(TALLIES, "__main__", "variance", "--outcome", outcome)["exact"] == wanted


def test_a_divisor_that_varies_is_not_taken_for_a_constant(ask):
    text = "import random\nhits = tries = 1\nfor _ in range(20):\n    tries += random.randint(0, 1)\n"
    wanted = Fraction(2**21 - 1, 21 * 2**20)
    assert ask(text, "__main__", "mean", "--outcome", "hits / tries")["exact"] == str(wanted)


def test_trials_may_go_on_without_bound(ask):
    text = "import random\nrolls = 0\nfor _ in range(10**9):\n    while random.randint(1, 6) < 6:\n        rolls += 1\n"
    assert ask(text, "__main__", "mean", "--outcome", "rolls")["exact"] == str(5 * 10**9)
    assert ask(text, "__main__", "variance", "--outcome", "rolls")["exact"] == str(30 * 10**9)


@pytest.mark.parametrize("blank", ["np.zeros(n)", "[0] * n"])
def test_a_list_that_is_filled_by_index_is_a_history(ask, blank):
    text = f"import numpy as np\nn = 10**6\nhits = {blank}\nfor i in range(n):\n"
    text += "    if np.random.randint(3) == 0:\n        hits[i] += 2\n"
    assert ask(text, "__main__", "mean", "--outcome", "np.mean(hits)")["exact"] == "2/3"
    assert ask(text, "__main__", "mean", "n=3", "--outcome", "hits[0] * hits[2]")["exact"] == "4/9"


RESHUFFLED = """
import random

deck = [1, 2, 2, 3]
trials = 2
wins = 0

def deal():
    random.shuffle(deck)
    return deck[0] + deck[1]

for n in range(1, trials + 1):
    {}
"""


@pytest.mark.parametrize(
    "body",
    [
        "wins += deal() == 4",
        "wins += deck[0] * deal()",
        "before = deck[:]\n    wins += deal() * before[3]",
        "deal()\n    wins += deck.pop()",
        "deal()\n    deck[0], deck[3] = deck[3], 5\n    wins += sum(deck)",
        "if wins == 0:\n        deal()\n    wins += deck[2]",
        "if deal() == 4:\n        break",
    ],
)
@pytest.mark.parametrize("outcome", ["wins * n", "wins * deck[1]"])
def test_a_reshuffled_deck_means_what_it_does_in_cpython(ask, body, outcome):
    # The loop must be long enough to be a clock, so most of its passes do nothing.
    guarded = "if left:\n        left -= 1\n        " + body.replace("\n", "\n    ")
    text = RESHUFFLED.format(guarded).replace("trials = 2", "trials, left = 40, 2")
    wanted = enumerated(text, "__main__", ["dist"], {}, outcome)
    assert agrees(ask(text, "__main__", "dist", "--outcome", outcome), wanted, ["dist"])


def test_a_deck_that_each_trial_shuffles_costs_as_much_as_one_trial(ask):
    text = RESHUFFLED.format("wins += deal() + deck[2] == 3")
    answer = ask(text, "__main__", "mean", "deck=list(range(30))", "trials=10**6", "--outcome", "wins / n")
    assert answer["exact"] == str(Fraction(6, 30 * 29 * 28))


JOINED = """
import random

def model(n=7):
    flips = []
    for _ in range(n):
        flips.append(random.choice(["H", "T", "HT"]))
    text = "".join(flips)
    return {}
"""


@pytest.mark.parametrize(
    "read",
    ["'HHH' in text or 'TT' in text", "len(text) + len(flips)", "text.count('H')", "text[-3:]", "text[2]", "text"],
)
def test_a_joined_list_reads_as_it_does_in_cpython(ask, read):
    wanted = enumerated(JOINED.format(read), "model", ["dist"], {}, "")
    assert agrees(ask(JOINED.format(read), "model", "dist"), wanted, ["dist"])


def test_a_list_that_is_only_joined_and_searched_is_a_history(ask):
    assert ask(JOINED.format("'HH' not in text"), "model", "count", "n=200")["exact"] == str(no_two_heads(200))


def no_two_heads(n):
    after_head, otherwise = 0, 1
    for _ in range(n):
        after_head, otherwise = otherwise, after_head + 2 * otherwise
    return after_head + otherwise


def test_a_conditional_estimate_is_suggested_as_two_means(tmp_path):
    (tmp_path / "m.py").write_text(
        "import random\nboth = some = 0\nfor _ in range(10**5):\n    if random.randint(0, 1):\n"
        "        some += 1\n        both += random.randint(0, 1)\nprint(both / some, '*' * (both // 9))\n"
    )
    assert '--outcome "(both, some)"' in statesum("mean", "m.py:__main__", cwd=tmp_path).stderr


@pytest.mark.parametrize(("last_line", "status"), [("pass", 0), ("scale(2)", 3)])
def test_only_a_call_of_weigh_keeps_endless_states_from_being_bounded(tmp_path, last_line, status):
    (tmp_path / "m.py").write_text(
        "import random\nfrom statesum import weigh as scale\ndef cliff():\n    x = 1\n    while x > 0:\n"
        f"        x += random.choice([1, -1, -1])\n    {last_line}\n    return True\n"
    )
    assert statesum("prob", "m.py", cwd=tmp_path).returncode == status


FILLS = [
    "g = [[random.randint(0, 1) for _ in range(n)] for _ in range(m)]",
    "g = [[random.choice([0, 1]) for c in range(n)] for r in range(m)]",
    "g = [[1 if random.random() < 0.5 else 0 for _ in range(n)] for _ in range(m)]",
    "g = []\n    for r in range(m):\n        row = []\n        for c in range(n):\n"
    "            row.append(random.randrange(2))\n        g.append(row)",
    "g = [[0] * n for _ in range(m)]\n    for r in range(m):\n        for c in range(n):\n"
    "            g[r][c] = random.getrandbits(1)",
]

CHECKED_BY_LOOPS = """
import random

def power_grid(m=12, n=12):
    {}
    for r in range(m):
        for c in range(n):
            if g[r][c] and (r + 1 < m and g[r + 1][c] or c + 1 < n and g[r][c + 1]):
                return False
    return True
"""


@pytest.mark.parametrize("fill", FILLS)
def test_nested_lists_are_swept(ask, fill):
    wanted = Fraction(162481813349792588536582997, 2**144)  # OEIS A006506
    assert ask(CHECKED_BY_LOOPS.format(fill), "power_grid", "prob")["exact"] == str(wanted)


ON_ARRAYS = [
    "(a + b).sum()", "(a * 2 - b).max()", "np.sum(a > b)", "((a > 0) & (b > 0)).sum()", "((a > 0) + (b > 0)).sum()",
    "(~(a == b)).sum()", "a[a > 0].sum()", "a[::-1][0] + a[1:].sum()", "np.where(a > 1, a, -1).sum()", "(7 - a).min()",
    "len(np.where(a == 1)[0])", "np.mean(a) * 3", "(a % 2 + a // 2 + a ** 2).sum()", "np.any(a == 2) * 1",
    "np.all(a <= b) * 1", "a.argmax()", "a.cumsum()[1]", "len(np.unique(a))", "np.count_nonzero(a - b)", "a @ b",
    "np.abs(a - b).sum()", "(a + [1, 0, 1]).prod()", "a[[0, 0, 2]].sum()", "np.sort(a)[1]", "a.size + (2 in a)",
    "sum(a) + max(a) + len(set(a))", "(np.arange(3) * a).sum()", "(np.ones(3) + a).sum()", "changed(a, b)",
]  # fmt: skip

CHANGED = """
def changed(a, b):
    view = a[1:]
    view[0] = 5
    a += b
    halves = np.zeros(3, dtype=int)
    halves[:] = a / 2
    b[b == 0] = 3
    return view[1] + a[1] * 10 + halves.sum() * 100 + b.sum() * 1000
"""


@pytest.mark.parametrize("expression", ON_ARRAYS)
def test_arrays_mean_what_they_do_in_numpy(ask, expression):
    scope = {"np": np}
    exec(CHANGED, scope)
    pairs = list(itertools.product(itertools.product(range(3), repeat=3), itertools.product(range(2), repeat=3)))
    counts = Counter(round(float(eval(expression, {**scope, "a": np.array(a), "b": np.array(b)}))) for a, b in pairs)

    draws = "a = np.random.randint(3, size=3)\n    b = np.random.choice([0, 1], 3)"
    answer = ask(
        f"import numpy as np\n{CHANGED}\ndef model():\n    {draws}\n    return {expression}\n", "model", "dist"
    )
    found = {int(entry["outcome"]): Fraction(entry["exact"]) for entry in answer["outcomes"]}
    assert found == {value: Fraction(count, len(pairs)) for value, count in counts.items()}
