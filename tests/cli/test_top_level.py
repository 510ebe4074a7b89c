"""The top level runs, and what cannot be run is unknown. Each answer is CPython's, with shortcuts and without."""

import pytest

HEAD = "import random, sys, time\nimport matplotlib.pyplot as plt\nFACES = [1, 2, 3]\n"
MODEL = "def model():\n    return random.choice(FACES)\n"


@pytest.fixture(params=[[], ["--plain"]], ids=["default", "plain"])
def ask(request, run, folder):
    def ask(text, *words, model="model"):
        (folder / "m.py").write_text(HEAD + text + "\n")
        return run("mean", f"m.py:{model}", *words, *request.param, "--quiet", "--timeout", "20")

    return ask


def expect(done, wanted):
    """`wanted` is the answer, or a list of words in the refusal."""
    if isinstance(wanted, str):
        assert (done.returncode, done.stdout) == (0, wanted + "\n"), done.stderr
    else:
        assert (done.returncode, done.stdout) == (2, "")
        assert all(word in done.stderr for word in wanted), done.stderr


@pytest.mark.parametrize(
    ("statements", "wanted"),
    [
        ("box = {'faces': FACES}\nbox['faces'] += [6]", "3"),
        ("def grow(faces=FACES):\n    faces.append(6)\ngrow()", "3"),
        ("grow = FACES.append\nsorted([6], key=grow)", "3"),
        ("list(FACES.append(6) for _ in 'x')", "3"),
        ("later = (FACES.append(6) for _ in 'x')", "2"),
        ("try:\n    FACES.append(6)\n    1 / 0\nexcept ZeroDivisionError:\n    FACES.append(8)", "4"),
        ("print(FACES.pop())", "3/2"),
        ("if __name__ == '__main__':\n    FACES.append(6)", "2"),
        ("if __name__ != '__main__':\n    FACES.append(6)", "3"),
        ("if '__main__' == __name__:\n    pass\nelse:\n    FACES = [5]", "5"),
        ("if __name__ == '__main__':\n    max = FACES = 0", "2"),
        # These cannot be run, and leave the faces alone.
        ("results = [model() for _ in range(10**9)]\nprint(sum(results) / len(FACES))", "2"),
        ("copy = FACES[:]\nrandom.shuffle(copy)", "2"),
        ("hand = random.sample(FACES, 2)\nhand.sort()", "2"),
        ("fig, ax = plt.subplots()\nax.bar(FACES, FACES)\nplt.rcParams['font.size'] = 9\nplt.show()", "2"),
        ("name = input()\nprint(name, FACES)", "2"),
        ("while True:\n    pass", "2"),
        ("sys.exit()", "2"),
        ("%time print(FACES)\n!echo FACES", "2"),
        ("import unheard_of\nunheard_of.show(len(FACES))", "2"),
        ("from dataclasses import dataclass\n@dataclass\nclass Game:\n    def play(self): FACES.pop()", "2"),
        ("FACES = input()\nFACES = [4]", "4"),
        # These cannot be run, and may change them.
        ("random.shuffle(FACES)", [":6:", "builds by drawing"]),
        ("FACES[0] = random.random()", [":6:"]),
        ("for _ in range(3):\n    model()\n    FACES.append(1)", [":6:"]),
        ("same = [FACES]\nsame[0].append(model())", [":7:"]),
        ("import unheard_of\nunheard_of.change({'faces': FACES})", [":7:", "unheard_of.change"]),
        ("import gc\ngc.get_referrers(FACES)", [":7:", "get_referrers"]),
        ("FACES.append(1 / 0)", [":6:", "ZeroDivisionError"]),
        ("if time.time() > 0:\n    FACES.pop()", [":6:", "time"]),
        ("picked = FACES if input() else []\npicked.pop()", [":6:", "input"]),
        ("with open('faces') as file:\n    FACES = list(file)", [":6:", "with"]),
        ("async def FACES():\n    pass", [":6:", "async"]),
        ("exec('FACES.pop()')", [":6:", "exec"]),
        ("random.choice = max", [":6:"]),
        ("class Wide(list):\n    def go(self): FACES.pop()\nWide().go()", [":6:", "inherits from a built-in"]),
        ("model = lambda: 7", ["gives the name `model` to something else"]),
    ],
)
def test_a_statement_after_the_model(ask, statements, wanted):
    expect(ask(MODEL + statements), wanted)


def test_what_a_driver_changes_through_the_model_is_forgotten(ask):
    expect(ask("def model():\n    FACES.pop()\n    return random.choice(FACES)\nprint(model(), model())"), "3/2")


def test_a_default_is_worked_out_once(ask):
    expect(ask("def model(top=FACES.pop()):\n    return top + random.choice(FACES)"), "9/2")


def test_a_name_of_the_main_block_is_explained(ask):
    text = "def model():\n    return random.randint(1, n)\nif __name__ == '__main__':\n    n = 5"
    expect(ask(text), ["`n` is set only under"])
    expect(ask(text, "n=3"), "2")


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("print(NAME, f'{NAME}: {x}', NAME.upper() + '!')", "2"),
        ("if NAME:\n        print('hello')", "2"),
        ("label = NAME if NAME else 'nobody'\n    print(label)", "2"),
        ("x = [NAME, x][1]", "2"),
        ("x = keep(NAME + '!', x)", "2"),
        ("began = time.time()\n    if time.time() - began > 1:\n        print('slow')", "2"),
        ("try:\n        began = time.time()\n        x = 6 // x\n    except ValueError:\n        pass", "11/3"),
        ("plt.plot([x, random.randint(0, 1)])", "2"),
        ("plt.plot(FACES.pop())\n    x += len(FACES)", "4"),
        ("if NAME:\n        x += 1", [":4:", "input", "needed at line 9"]),
        ("x += len(NAME)", [":4:", "input"]),
        ("x = (NAME, 1) == (NAME, 1)", [":4:"]),
        ("x = len({NAME, NAME})", [":4:"]),
        ("x = random.randint(0, len(NAME))", [":4:"]),
        ("x += time.time() > 0", [":9:", "time"]),
        ("try:\n        int(NAME)\n    except ValueError:\n        x = 0", [":4:"]),
        ("while NAME:\n        pass", [":4:"]),
        ("if NAME:\n        raise ValueError", [":4:"]),
    ],
)
def test_an_unknown_value_is_an_error_only_where_it_matters(ask, body, wanted):
    text = "NAME = input()\ndef keep(label, x):\n    return x\n"
    expect(ask(f"{text}def model():\n    x = random.choice(FACES)\n    {body}\n    return x"), wanted)


@pytest.mark.parametrize(
    ("body", "wanted"),
    [
        ("print(6 // (x - 1))", ["ZeroDivisionError"]),
        ("print(f'{x / (x - 1):.2f}')", ["ZeroDivisionError"]),
        ("print(FACES[x])", ["IndexError"]),
        ("print('%d' % 'x')", ["TypeError"]),
        ("print(f'{FACES:3d}')", ["TypeError"]),
        ("if x > 1:\n        y = 1\n    print(y)", ["`y` is read before"]),
        ("print(FACES)\n    FACES = 0", ["`FACES` is read before"]),
        ("try:\n        print(1 / (x - 1))\n    except ZeroDivisionError:\n        x = 4", "3"),
        ("print('yes' if x > 1 else FACES.pop())\n    x = len(FACES)", "8/3"),
        ("rest = iter(FACES)\n    print(*rest)\n    x += len(list(rest))", "2"),
        ("rest = iter(FACES)\n    print(rest)\n    x += len(list(rest))", "5"),
    ],
)
def test_print_works_its_arguments_out(ask, body, wanted):
    expect(ask(f"def model():\n    x = random.randint(1, 3)\n    {body}\n    return x"), wanted)


@pytest.mark.parametrize(
    "line",
    [
        "print(f'roll {rolls:3d}: {path}, so far {total / rolls:.2f}')",
        "print('%d rolls, %.1f each' % (rolls, total / rolls), end='')",
        "print('{} and {:>5}'.format(path, round(total / rolls, 2)))",
        "print('rolls: ' + str(rolls), ' '.join(map(str, path)), '*' * rolls)",
        "print(', '.join(str(roll) for roll in path), len(path), sum(path))",
        "show(rolls, path)",
        "if rolls % 10 == 0:\n            print(rolls)",
    ],
)
def test_what_is_only_printed_stays_out_of_the_state(run, folder, line):
    (folder / "m.py").write_text(
        "import random\ndef show(count, items):\n    print(count, items)\n"
        "def model():\n    rolls = total = 0\n    path = []\n    while True:\n        roll = random.randint(1, 6)\n"
        f"        rolls += 1\n        total += roll\n        path.append(roll)\n        {line}\n"
        "        if roll == 6:\n            return rolls\n"
    )
    expect(run("mean", "m.py", "--quiet", "--exact", "--timeout", "20"), "6")


@pytest.mark.parametrize(
    ("statements", "wanted"),
    [
        ("n = 10\nif not FACES:\n    n = 20", "2"),
        ("n = 10\nn = 20", ["does not reach"]),
        ("if not FACES:\n    n = 10\nelse:\n    n = 20", ["does not reach"]),
        ("n = 10\nif len(sys.argv) > 1:\n    n = int(sys.argv[1])", "2"),
        ("try:\n    n = int(sys.argv[1])\nexcept IndexError:\n    n = 10", "2"),
        ("while True:\n    n = int(input())\n    if n > 0:\n        break", "2"),
        ("m, n = map(int, input().split())", "2"),
        ("n = 10\nn = 2 * n + 1", "4"),
        ("n = 10\nprint(n)\nn = 20", ["does not reach"]),
        ("n = 10\nprint(model())\nif FACES:\n    n = 20", ["does not reach"]),
        ("n = 10\nfor n in range(5):\n    pass", ["does not reach"]),
    ],
)
def test_a_parameter_reaches_the_model_or_is_refused(ask, statements, wanted):
    expect(ask("def model():\n    return random.randint(1, n)\n" + statements, "n=3"), wanted)


@pytest.mark.parametrize(
    ("statements", "wanted"),
    [
        ("n = 0\nif random.choice(FACES) == 1:\n    n = 6", "4"),
        ("if random.choice(FACES) == 1:\n    n = 0\nelse:\n    n = 6", "5"),
        ("n = 0\nif FACES:\n    n = 6", ["does not reach"]),
        ("n = 0\nn = random.choice(FACES)", ["does not reach"]),
    ],
)
def test_a_parameter_of_a_script_is_only_a_first_value(ask, statements, wanted):
    expect(ask(statements, "n=3", "--outcome", "n", model="__main__"), wanted)


def test_an_instance_makes_its_own_text(ask):
    text = "class Card:\n    def __str__(self):\n        return 'ace'[: {}]\ndef model():\n    print({})\n    return {}"
    expect(ask(text.format("random.choice(FACES)", "0", "len(str(Card()))")), "2")
    expect(ask(text.format("FACES.pop()", "Card()", "random.choice(FACES)")), "3/2")
    expect(ask(text.format("1", "f'{[Card()]} %s' % Card()", "random.choice(FACES)")), "2")


def test_a_parameter_that_only_a_driver_reads_is_refused(ask):
    expect(ask(MODEL + "trials = 100\nprint(sum(model() for _ in range(trials)))", "trials=5"), ["does not reach"])


def test_a_parameter_goes_to_the_variable_that_the_model_reads(ask):
    expect(ask("n = 9\ndef model():\n    n = 5\n    return random.randint(1, n)", "n=3"), "2")


@pytest.mark.parametrize(
    ("before", "between", "wanted"),
    [
        ("random.seed(1); np.random.seed(1)", "pass", "4"),
        ("random.seed(7)", "pass", "4"),
        ("random.seed(time.time())", "pass", "4"),
        ("rng = np.random.default_rng(7)", "random.seed()", "4"),
        ("random.seed(1)", "random.seed(2)", "4"),
        ("random.seed(1)", "random.seed(-1)", ["seed"]),
        ("pass", "random.seed(7)", ["seed"]),
        ("pass", "x += random.Random(7).randint(0, 1)", ["seed"]),
        ("random.seed(time.time())", "random.seed(time.time())", ["seed"]),
        ("a, b = random.Random(), random.Random(); a.seed(3); b.seed(3)", "pass", ["seed"]),
    ],
)
def test_a_seed_is_refused_only_if_draws_could_repeat(ask, before, between, wanted):
    body = f"    {before}\n    x = random.choice(FACES)\n    {between}\n    return x + random.choice(FACES)"
    expect(ask(f"import numpy as np\nrandom.seed(7)\ndef model():\n{body}"), wanted)


def test_each_trial_may_have_its_own_seed(run, folder):
    text = (
        "import random\nwins = 0\nfor trial in range(10**6):\n    random.seed({})\n    wins += random.randint(0, 1)\n"
    )
    for seed, wanted in [("trial + 5", "500000"), ("trial % 3", ["seed"]), ("1", ["seed"])]:
        (folder / "m.py").write_text(text.format(seed))
        expect(run("mean", "m.py:__main__", "--outcome", "wins", "--quiet", "--timeout", "20"), wanted)


@pytest.mark.parametrize(
    ("statements", "wanted"),
    [
        ("name = input()\nif name:\n    print(name, x)", "2"),
        ("with open('log', 'w') as log:\n    log.write(str(x))", "2"),
        ("import unheard_of\nunheard_of.save(x)", "2"),
        ("share = x / (x - 1)", "2"),
        ("def digits(n):\n    while n:\n        n = unheard_of(n)\nprint(digits(x))", "2"),
        ("import unheard_of\nbox = [x]\nunheard_of.change(box)\nx = box[0]", ["unheard_of"]),
        ("if len(sys.argv) > 1:\n    x += 1", ["sys.argv"]),
        ("if x == 3:\n    sys.exit()", ["sys.exit"]),
        ("assert x < 3", ["AssertionError"]),
        ("tally = {1: 0, 2: 0}\ntally[x] += 1\nx = tally[1]", ["KeyError"]),
    ],
)
def test_a_statement_of_a_script(ask, statements, wanted):
    expect(ask("x = random.choice(FACES)\n" + statements, "--outcome", "x", model="__main__"), wanted)


def test_parameters_stand_in_for_the_command_line(ask):
    text = "if len(sys.argv) != 2:\n    print('usage')\n    sys.exit(1)\nn = int(sys.argv[1])\nx = random.randint(1, n)"
    expect(ask(text, "n=3", "--outcome", "x", model="__main__"), "2")


@pytest.mark.parametrize(
    ("imports", "wanted"),
    [
        (
            "try:\n    from tqdm import tqdm\n    FAST = True\nexcept ImportError:\n    tqdm = list\n    FAST = False",
            "2",
        ),
        ("try:\n    import tqdm\n    FACES = [1]\nexcept ImportError:\n    pass", ["import works"]),
        ("try:\n    from math import unheard_of\nexcept ImportError:\n    FACES = [1]", ["import works"]),
        ("from unheard_of import *", ["an import that"]),
        ("from matplotlib.pyplot import *", "2"),
    ],
)
def test_imports_that_may_fail_or_replace_names(ask, imports, wanted):
    expect(ask(imports + "\n" + MODEL), wanted)
