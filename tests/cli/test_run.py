"""`statesum run`. The exact values are worked out by hand."""

import json
import os
from fractions import Fraction
from math import comb
from textwrap import dedent

import pytest

HEAD = "import random, statistics, sys\nfrom collections import Counter\nimport numpy as np\nN = 600\n"
SIXES = "hits = sum(random.randint(1, 6) == 6 for _ in range(N))\n"
MORE_SIXES = "\nfor _ in range(N):\n    hits += random.randint(1, 6) == 6\n"
WAITS = """
waits = []
for _ in range(N):
    tosses = 1
    while random.random() < 0.5:
        tosses += 1
    waits.append(tosses)
"""


@pytest.fixture
def script(run, folder):
    def script(text, *words, **options):
        (folder / "s.py").write_text(HEAD + dedent(text) + "\n")
        return run("s.py", "--memory", "1G", *words, **{"input": "", **options})

    return script


def estimates_of(done):
    return [f"{each['kind']} {each.get('exact', 'other')}" for each in json.loads(done.stdout)["estimates"]]


@pytest.mark.parametrize("options", [[], ["--plain"]], ids=["default", "plain"])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (SIXES + "print(hits, hits / N, N - hits)", ["mean 100", "mean 1/6", "mean 500"]),
        (SIXES + "print(hits / (N - hits), (hits / N) ** 2)", ["limit 1/5", "limit 1/36"]),
        (SIXES + "print((hits / N - 1 / 6) ** 2)", ["mean 1/4320"]),
        (SIXES + "print(hits * hits)", ["mean 30250/3"]),
        (SIXES + "print('%.1f' % (hits / N), round(100 * hits / N))", ["mean 1/6", "mean 50/3"]),
        (SIXES + "print({'share': [hits / N, 7]})", ["mean 1/6"]),
        (SIXES + "sys.stdout.write(f'{hits}\\n')", ["mean 100"]),
        (SIXES + "print((0.02 * (N - hits) + 0.05 * hits) / hits, (N - hits) / hits)", ["limit 3/20", "limit 5"]),
        (SIXES + "print(((hits + 20) / N) ** 2)", ["mean 869/21600"]),
        ("hits = 3" + MORE_SIXES + "print((hits / N) ** 2, hits / N)", ["limit 1/36", "mean 103/600"]),
        ("hits = 300" + MORE_SIXES + "print(((hits - 300) / N) ** 2)", ["limit 1/36"]),
        ("hits = 300" + MORE_SIXES + "print((hits / N) ** 2)", ["mean 1921/4320"]),
        ("hits = N" + MORE_SIXES + "print((hits / N) ** 2)", ["mean 5881/4320"]),
        (SIXES + "print(hits > 0 and hits / N)\nprint(hits)", ["limit 1/6", "mean 100"]),
        ("xs = [random.randint(1, 4) for _ in range(N)]\nprint(np.var(xs), xs[5])", ["limit 5/4", "mean 5/2"]),
        ("xs = np.random.randint(1, 4, (N, 2))\nprint(xs.max(axis=1).mean())", ["mean 22/9"]),
        ("xs = [random.randint(1, 3) for _ in range(N)]\nprint(statistics.median(xs))", ["limit 2"]),
        ("print(Counter(random.choice('aab') for _ in range(N)))", ["mean 400", "mean 200"]),
        ("print(np.histogram(np.random.randint(0, 4, N), [0, 1, 4])[0])", ["mean 150", "mean 450"]),
        ("for k in (2, 3):\n    print(sum(random.randrange(k) for _ in range(N)) / N)", ["mean 1/2", "mean 1"]),
        ("print(sum(random.randint(0, 1) for _ in range(3)) ** 2)", ["mean 3"]),
        (
            "evens = []\nwhile len(evens) < 10**9:\n    x = random.randint(1, 6)\n"
            "    if x % 2 == 0:\n        evens.append(x)\nprint(sum(evens) / len(evens))",
            ["mean 4"],
        ),
        (
            "i = wins = 0\nwhile i < 10**9:\n    if random.random() < 0.25:\n        wins += 1\n        i += 1\n"
            "        continue\n    i += 1\nprint(wins / i)",
            ["mean 1/4"],
        ),
        (
            "last, firsts = None, 0\nfor _ in range(N):\n    x = random.randint(1, 3)\n"
            "    firsts += x * (last is None)\n    last = x\nprint(firsts)",
            ["mean 2"],
        ),
    ],
)
def test_estimates(script, text, wanted, options):
    done = script(text, "--json", *options)
    assert (done.returncode, estimates_of(done)) == (0, wanted), done.stderr


RARE = "c = {}\nfor _ in range(100):\n    k = random.randrange(100) == 0\n    c[k] = c.get(k, 0) + 1\n"
COINS = "c = Counter()\nfor _ in range(100):\n    c[random.randint(0, 1)] += 1\n"
NO_RARE, ALL_RARE = Fraction(99, 100) ** 100, Fraction(1, 100) ** 100
COMMONER = Fraction(sum(comb(100, k) * max(k, 100 - k) for k in range(101)), 2**100)


@pytest.mark.parametrize("question", ["run", "mean"])
@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (RARE + "t = c.get(True, 100)", 1 + 100 * NO_RARE),
        (RARE + "t = sum(v + 10 for v in c.values())", 120 - 10 * (NO_RARE + ALL_RARE)),
        (RARE + "t = sum(k * c[k] for k in c)", 1),
        (RARE + "n = [0]\nfor k in c:\n    n[0] += 1\nt = n[0]", 2 - NO_RARE - ALL_RARE),
        (RARE + "t = len(dict(c))", 2 - NO_RARE - ALL_RARE),
        (RARE + "e = {True: 50}\ne.update(c)\nt = e[True]", 1 + 50 * NO_RARE),
        (RARE + "t = sorted(c.items())[-1][0] + 0", 1 - NO_RARE),
        (RARE + "for k in c:\n    c[k] /= 100\nt = c.get(True, 0)", Fraction(1, 100)),
        (RARE + "t = {k: v + 1 for k, v in c.items()}.get(True, 0)", 2 - NO_RARE),
        (RARE + "s = ''\nfor k in c:\n    s += 'x'\nt = len(s)", 2 - NO_RARE - ALL_RARE),
        (RARE + "s = ()\nfor k in c:\n    s += (k,)\nt = len(s)", 2 - NO_RARE - ALL_RARE),
        (
            RARE + "n = t = 0\nfor k in sorted(c, reverse=True):\n    t += n * c[k]\n    n += 1",
            99 - 100 * NO_RARE,
        ),
        (RARE + "t = sum(i * v for i, (k, v) in enumerate(sorted(c.items())[::-1]))", 99 - 100 * NO_RARE),
        (
            RARE + "try:\n    for k in sorted(c, reverse=True):\n        t = c[k]\n        raise ValueError\n"
            "except ValueError:\n    pass",
            1 + 100 * NO_RARE,
        ),
        (COINS + "t = [v for v in c.values()][0]", Fraction(101, 2)),
        (COINS + "for v in c.values():\n    t = v", Fraction(99, 2) + Fraction(100, 2**99)),
        (COINS + "t = max(c.values())", COMMONER),
        (COINS + "t = 0\nfor k, v in c.items():\n    t = t + v if k else v", Fraction(299, 4) + Fraction(100, 2**100)),
        (
            COINS + "p, t = None, 0\nfor k, v in c.items():\n    t += v * (k == 0 and p is None)\n    p = k",
            Fraction(101, 4),
        ),
        (COINS + "t = 0\nfor k, v in c.items():\n    t = t + v if k else 0", Fraction(99, 4) + Fraction(100, 2**100)),
        (COINS + "s, t = [], 0\nfor k in c:\n    t += len(s) * (k == 0)\n    s.append(k)", Fraction(2**99 - 1, 2**100)),
        (RARE + "t = sum({k: c.get(False, 0) for k in c}.values())", 198 - 100 * NO_RARE),
        (RARE + "d = Counter()\nfor k, v in c.items():\n    d[k] = v + 10\nt = d[True]", 11 - 10 * NO_RARE),
        (
            RARE + "d = defaultdict(lambda: 5)\nfor k, v in c.items():\n    d[k] = v\nt = d[True] + d[7]",
            6 + 5 * NO_RARE,
        ),
        (COINS + "for v in sorted(c.values()):\n    t = v", COMMONER),
        (
            COINS + "s, t = [], 0\nfor k, v in c.most_common():\n    if not s:\n        t += v\n    s.append(k)",
            COMMONER,
        ),
        (
            RARE + "s, t = None, 0\nfor k in sorted(c)[::-1]:\n    t += c[k] if s is not None else 0\n    s = c[k]",
            99 - 100 * NO_RARE,
        ),
        (RARE + "s = defaultdict(list)\nfor k in c:\n    s[0].append(1)\nt = len(s[0])", 2 - NO_RARE - ALL_RARE),
        (RARE + "t = len(''.join(str(k + 0) for k in c))", 2 - NO_RARE - ALL_RARE),
        (RARE + "t = str(sorted(c)).count('True')", 1 - NO_RARE),
        (RARE + "s = {not k: c[k] for k in c}\nt = s.get(False, 7)", 1 + 7 * NO_RARE),
        (COINS + "t = c.most_common(1)[0][1]", COMMONER),
        (COINS + "t = sorted([(c[0], 'tails'), (c[1], 'heads')])[1][0]", COMMONER),
        (COINS + "t = sorted([c[0], c[1]], key=lambda count: -count)[0]", COMMONER),
        (COINS + "t = list(c)[0]", Fraction(1, 2)),
        (COINS + "for t in c:\n    break", Fraction(1, 2)),
        (COINS.replace("Counter()", "defaultdict(int)") + "t = c[7]\nt += len(c)", 3 - Fraction(2, 2**100)),
        ("xs = [1 for _ in range(100) if random.randrange(100) == 0]\nt = max(xs, default=0)", 1 - NO_RARE),
        ("a = np.random.randint(1, 7, 100)\nt = a[::-1][0] + len(a[:50])", Fraction(107, 2)),
        (
            "xs = [random.randint(1, 6) for _ in range(100)]\nt = 0\nfor x in xs:\n    t += x\n    xs.clear()",
            Fraction(7, 2),
        ),
        ("t, it = 0, iter(range(100))\nfor _ in it:\n    t += random.randint(0, 1)\n    next(it)", 25),
        (
            "i = t = last = 0\nwhile i < 100:\n    x = random.randint(1, 6)\n    if x != last:\n        i += 1\n"
            "    last = x\n    t += 1",
            1 + 99 * Fraction(6, 5),
        ),
    ],
)
def test_what_one_trial_does_not_tell(run, folder, question, text, wanted):
    (folder / "s.py").write_text(f"{HEAD}from collections import defaultdict\n{text}\nprint(t)\n")
    words = ["run", "s.py"] if question == "run" else ["mean", "s.py:__main__", "--outcome", "t"]
    done = run(*words, "--json", "--memory", "1G")
    assert done.returncode == 0, done.stderr
    assert f'"exact": "{wanted}"' in done.stdout


def test_the_commonest_key_is_that_of_the_limit(script):
    done = script("c = Counter(random.choice('aaab') for _ in range(N))\nprint(*c.most_common(1)[0])", "--json")
    assert (json.loads(done.stdout)["output"].split()[0], estimates_of(done)) == ("a", ["mean 450"])


@pytest.mark.parametrize("weights", ["[6, 3, 1]", "[699, 300, 1]"], ids=["common", "rare"])
@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("for k in c:\n    c[k] /= N\nprint(c)", 3),
        ("print({k: v / N for k, v in c.items()})", 3),
        ("print(', '.join(f'{k}: {v}' for k, v in c.items()), [v / N for v in c.values()])", 6),
        ("c = {k: c[k] / N for k in c}\nprint(c)", 3),
        ("print(sum(k * v for k, v in c.items()) / N)", 1),
        ("t = 0\nfor k in c:\n    share = c[k] / N\n    t += k * share\nprint(t)", 1),
        ("for rank, (k, v) in enumerate(c.most_common(), 1):\n    print(rank, k, v)", 3),
        ("best = max(c, key=c.get)\nprint(best, c[best], max(c.values()))", 2),
        ("print(dict(sorted(c.items())), dict(c))", 6),
        ("rows = list(c.items())\nrows.sort(key=lambda row: -row[1])\nprint(rows[0], rows[:2])", 3),
    ],
)
def test_usual_work_on_a_histogram_needs_only_one_trial(script, weights, text, count):
    done = script(
        f"N = 10**3\nc = Counter(random.choices([1, 2, 3], {weights})[0] for _ in range(N))\n{text}",
        "--json",
        "--timeout",
        "2",
    )
    assert done.returncode == 0 and "simulated" not in done.stdout, done.stderr
    assert len(estimates_of(done)) == count


def test_arrays_of_counts(script):
    done = script(
        "a = np.random.randint(0, 2, N)\nprint(np.bincount(a)[1], np.unique(a, return_counts=True)[1])", "--json"
    )
    assert (done.returncode, estimates_of(done)) == (0, ["mean 300"] * 3)


def test_trials_without_a_bound(script):
    done = script(WAITS + "print(statistics.mean(waits), statistics.variance(waits), waits.count(3) / N)", "--json")
    assert estimates_of(done) == ["mean 2", "limit 2", "mean 1/8"]


def test_a_tied_median_is_a_range(script):
    assert script(WAITS + "print(statistics.median(waits))", "--quiet").stdout == "1..2\n"


def test_endless_keys_stop_at_the_tolerance(script):
    done = script(
        WAITS + "for k, v in sorted(Counter(waits).items()):\n    print(k, v / N)", "--quiet", "--tol", "0.01"
    )
    assert done.stdout.split() == "1 1/2 2 1/4 3 1/8 4 1/16 5 1/32 6 1/64 7 1/128".split()


def test_text_keeps_its_formats(script):
    done = script(SIXES + "print('plain', 3 / 2)\nprint(f'{hits / N:.1%} of {N}')\nprint('%d:%5d' % (hits / 3, hits))")
    assert done.stdout.splitlines() == [
        "plain 1.5",
        "16.7% of 600  # mean of hits / N = 1/6 ≈ 0.166667",
        "33:  100  # mean of hits / 3 = 100/3 ≈ 33.3333; mean of hits = 100",
    ]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("for _ in range(N):\n    print(random.random())\n" + SIXES + "print(hits)", "trials at line 5 print is left"),
        ("import matplotlib.pyplot as plt\n" + SIXES + "plt.plot([hits])\nprint(hits)", "plots are left out"),
        ("p = random.random()\nprint(sum(random.random() < p for _ in range(N)))", "averaged over that draw"),
        (SIXES + "if hits < 300:\n    print(hits)", "as it is in the limit"),
        (SIXES + "if hits < 100:\n    print('few')\nprint(hits)", "line 6 prints is left out"),
        (SIXES + "print(random.choice('ab'), hits)", "`?` stands for"),
    ],
)
def test_notes(script, text, note):
    done = script(text)
    assert done.returncode in (0, 3) and note in done.stderr, done.stderr


def test_what_cannot_be_had_is_simulated_and_the_rest_stays_exact(script):
    text = "print(sum(random.gauss(3, 1) for _ in range(N)) / N)\n" + SIXES + "print(hits)"
    done = script(text, "--json", "--seed", "1", "--trials", "5000")
    rough, exact = json.loads(done.stdout)["estimates"]
    assert (done.returncode, exact["exact"], rough["trials"]) == (3, "100", "5000")
    assert not rough.keys() & {"exact", "low", "high"}
    assert abs(float(rough["estimate"]) - 3) < 5 * float(rough["standard_error"]) < 0.12
    assert "simulated" in script(text, "--trials", "50").stdout.splitlines()[0]


def test_a_trial_that_runs_out_of_time_is_simulated(script):
    text = "print(sum(hash_of([random.random() < 0.5 for _ in range(60)]) for _ in range(N)) / N)"
    done = script(
        "def hash_of(bits):\n    return int(''.join('01'[b] for b in bits), 2) ** 3 % 1009\n" + text, "--timeout", "0.3"
    )
    assert done.returncode == 3 and "simulated" in done.stdout and "time limit" in done.stderr


def test_what_is_not_linear_in_many_tallies_is_simulated_at_their_count(script):
    done = script("print(sum(random.randint(1, 3) for _ in range(10**9)) % 2)", "--json", "--seed", "1")
    (estimate,) = json.loads(done.stdout)["estimates"]
    assert done.returncode == 3 and abs(float(estimate["estimate"]) - 0.5) < 5 * float(estimate["standard_error"])


@pytest.mark.parametrize("count", ["sum(rare)", "len([hit for hit in rare if hit])", "rare.count(True)"])
def test_what_a_simulation_never_meets_is_still_an_estimate(script, count):
    done = script(f"rare = [random.gauss(0, 1) > 9 for _ in range(N)]\nprint({count})", "--trials", "500")
    assert done.returncode == 3 and "95% confidence" in done.stdout, done.stdout


def test_a_long_chain_comes_in_bounds(script):
    text = "at = home = 0\nfor _ in range(200_000):\n    at = (at + random.randint(1, 2)) % 101\n    home += at == 0"
    done = script(text + "\nprint(home)", "--json")
    (estimate,) = json.loads(done.stdout)["estimates"]
    assert done.returncode == 0 and 1979 < float(estimate["low"]) <= float(estimate["high"]) < 1981


def test_a_deck_of_all_trials_keeps_its_cards(script):
    text = """
    deck = [(rank, suit) for rank in "A23456789TJQK" for suit in "SHDC"]
    turned = 0
    for _ in range(N):
        random.shuffle(deck)
        turned += next(place for place, (rank, _) in enumerate(deck, 1) if rank == "A")
    print(turned / N, len(set(deck)))
    """
    assert script(text, "--quiet").stdout == "53/5 52\n"


def test_input_arguments_and_parameters(script):
    text = "a, b = int(input('a? ')), eval(input())\nprint(sys.argv[1:], sum(random.randint(a, b) for _ in range(N)))"
    done = script(text, "N=100", "--input", "2", "--quiet", "--", "--json", "x", input="4\r\n")
    assert done.stdout == "a? 2\n4\n['--json', 'x'] 300\n"


@pytest.mark.parametrize(
    ("text", "words", "message"),
    [
        ("def die():\n    return random.randint(1, 6)", [], "try: statesum dist s.py:die"),
        ("print(1)", [], "nothing in it draws"),
        ("print(random.randint(1, int(input())))", [], "--input"),
        ("print(sum(1 / random.randint(0, 999) for _ in range(N)))", [], "ZeroDivisionError"),
        ("from statesum import require\nx = random.randint(1, 6)\nrequire(x > 2)\nprint(x)", [], "ask a question"),
        (SIXES + "print(hits)", ["M=3"], "`M`"),
        (SIXES + "print(hits)", ["N=1..3"], "no range"),
        (SIXES + "print(hits)", ["100"], "after `--`"),
        (SIXES + "print(hits)", ["--outcome", "hits"], "does not apply"),
        (SIXES + "print(hits)", ["mean"], "comes before the file"),
        (SIXES + "print(hits)", ["--input", os.fsdecode(b"\xff")], "UTF-8"),
    ],
)
def test_refusals(script, text, words, message):
    done = script(text, *words)
    assert done.returncode == 2 and message in done.stderr, done.stderr


def test_the_output_before_a_fault_stands(script):
    done = script(SIXES + "print(hits)\nprint([][0])", "--json")
    assert (done.returncode, estimates_of(done)) == (2, ["mean 100"])
    assert "IndexError" in json.loads(done.stdout)["error"]


def test_a_question_about_the_file_points_to_run(run, folder):
    (folder / "s.py").write_text("import random\ndef die():\n    return random.randint(1, 6)\nprint(die() + die())\n")
    assert "statesum run s.py" in run("mean", "s.py").stderr
    assert run("mean", "s.py:die").stderr == ""


def test_a_pattern_reads_the_attributes_that_it_names(script):
    text = """
    class Score:
        sixes = 0
    score = Score()
    for _ in range(N):
        score.sixes += random.randint(1, 6) == 6
    print("{0.sixes}".format(score))
    """
    done = script(text, "--json")
    assert done.returncode != 0 or json.loads(done.stdout)["output"] == "100\n"


def test_a_key_never_gets_the_estimate_of_another(script):
    text = """
    counts = {}
    for _ in range(200):
        key = "a" if random.random() < 0.25 else "b"
        counts[key] = counts.get(key, 0) + 1
    for key, count in ORDER(counts.items()):
        print(key, count * count)
    """
    assert script(text.replace("ORDER", "sorted"), "--quiet").stdout.startswith("a 2537.5\n")
    done = script(text.replace("ORDER", "list"), "--quiet")
    assert (done.returncode, done.stdout) == (2, "a ?\nb ?\n") and "from run to run" in done.stderr
