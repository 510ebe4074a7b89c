"""A function is solved as Python would run it now, or it is refused."""

import functools
import importlib
import random as chance
import sys
import textwrap
from collections import Counter, defaultdict, deque
from fractions import Fraction
from random import randint as roll

import numpy as np
import pytest

import statesum

SIDES = 6
THIRD = 1 / 3
WEIGHTS = [THIRD, 1 - THIRD]


def die():
    return roll(1, SIDES)


@pytest.fixture
def module(tmp_path, monkeypatch):
    """Writes a module and imports it."""
    monkeypatch.syspath_prepend(tmp_path)
    names = []

    def write(name, text):
        (tmp_path / f"{name}.py").write_text(textwrap.dedent(text))
        importlib.invalidate_caches()
        names.append(name)
        return importlib.import_module(name)

    yield write
    for name in names:
        sys.modules.pop(name, None)


def test_a_reassigned_global(monkeypatch):
    monkeypatch.setitem(globals(), "SIDES", 3)
    assert statesum.mean(die) == 2
    assert statesum.mean(die, {"SIDES": 5}) == 3
    assert statesum.mean(die, outcome="result * THIRD") == Fraction(2, 3)


def test_replacing_one_of_several_globals_is_noted():
    with pytest.warns(statesum.Note, match="`SIDES` alone is replaced.*THIRD"):
        assert statesum.mean(lambda: die() * THIRD, {"SIDES": 5}) == 1


def test_closures_of_one_definition_stay_apart():
    def make(sides):
        return lambda: chance.randint(1, sides)

    small, large = make(3), make(5)
    assert statesum.mean(lambda: 10 * small() + large()) == 23


def test_a_closure_starts_each_run_from_its_present_state():
    calls = 0

    def tick():
        nonlocal calls
        calls += 1
        return calls

    tick()
    assert statesum.mean(lambda: tick() + tick()) == 5
    assert calls == 1


def test_lambdas_on_one_line():
    models = [lambda: roll(1, 3), lambda: roll(1, 5), lambda: (lambda: roll(1, 7))() + 1]
    assert [statesum.mean(model) for model in models] == [2, 3, 5]


def test_defaults_are_the_live_ones():
    models = [lambda sides=sides, *, extra=sides: roll(1, sides) + extra for sides in (3, 5)]
    assert [statesum.mean(model) for model in models] == [5, 8]
    assert statesum.mean(functools.partial(models[0], 7), {"extra": 0}) == 4


def test_arithmetic_in_the_source_is_exact():
    assert statesum.prob(lambda p=1 / 7: chance.random() < p) == Fraction(1, 7)
    assert statesum.mean(lambda: chance.choices([0, 1], WEIGHTS)[0]) == Fraction(2, 3)
    assert statesum.mean(lambda: 0.10000000000000000001) == Fraction(10**19 + 1, 10**20)


def test_a_rounded_parameter_is_noted():
    with pytest.warns(statesum.Note, match="Fraction"):
        assert statesum.mean(lambda p: p, {"p": 1 / 3}) == Fraction("0.3333333333333333")


def test_shared_lists_stay_shared():
    row = [0]
    table = [row, row]

    def model():
        row[0] += 1
        return table[0][0] + table[1][0]

    assert statesum.mean(model) == 2


def test_a_function_as_a_parameter_leaves_recursive_calls_their_default():
    def model(step=abs, depth=1):
        return step(-2) + (model(depth=0) if depth else 0)

    assert statesum.mean(model, {"step": lambda x: 10 * x}) == -18


def test_library_values():
    counts, lists, queue = Counter("aab"), defaultdict(list), deque([1, 2], maxlen=2)
    array, generator, own = np.array([1.5, 2]), np.random.default_rng(1), chance.Random(1)
    add = functools.partial(sum, [1, 2])

    def model():
        queue.append(3)
        draws = generator.integers(0, 3) + own.randint(0, 2)
        return counts["a"] + counts["z"] + len(lists[0]) + sum(queue) + (array * 2).sum() + add() + draws

    assert statesum.mean(model) == 19


def test_numpy_values_stay_numpys():
    lost, total, faces = np.True_, np.int64(3), np.array(["H", "T"])

    def model():
        return (lost + lost) + ~lost + ~(total == 3) + (chance.choice(faces) == "H")

    assert statesum.mean(model) == 1


@pytest.mark.parametrize("value", [np.array([200, 100], dtype=np.uint8), np.int8(100), np.array([1], dtype=object)])
def test_a_dtype_with_rules_of_its_own_is_refused(value):
    with pytest.raises(statesum.ModelError, match="dtype"):
        statesum.mean(lambda: np.sum(value + value) * chance.randint(0, 1))


def test_arrays_that_share_memory_are_refused():
    whole = np.zeros(4)
    part, evens, odds = whole[1:], whole[::2], whole[1::2]

    def model():
        part[0] = chance.randint(1, 2)
        return whole[1]

    with pytest.raises(statesum.ModelError, match="shares its memory"):
        statesum.mean(model)
    assert statesum.mean(lambda: len(evens) + len(odds) + chance.randint(0, 2)) == 5


def test_private_names():
    class Purse:
        __bonus = 10

        def __init__(self):
            self.__coins = 1

        def __spend(self):
            return self.__coins + self.__bonus

        def play(self):
            self.__coins += chance.randint(0, 2)
            return self.__spend()

        def peeker(self):
            return lambda: self.__coins + chance.randint(0, 2)

    purse = Purse()
    purse.__coins = 100
    assert statesum.mean(lambda: purse.play() + purse.__coins) == 112
    assert statesum.mean(purse.peeker()) == 2


def test_classes_and_instances():
    class Die:
        bonus = 1

        def __init__(self, sides):
            self.sides = sides

        def roll(self):
            """The method has the name
            of a global that it calls."""
            return roll(1, self.sides) + self.bonus

    loaded = Die(3)
    loaded.sides = 5
    throw = loaded.roll
    assert statesum.mean(lambda: throw() + Die(3).roll()) == 7


def test_exceptions():
    class Bust(Exception):
        pass

    def model():
        try:
            if die() > 4:
                raise Bust
        except Bust:
            return False
        return True

    assert statesum.prob(model) == Fraction(2, 3)


def test_decorators():
    def doubled(function):
        @functools.wraps(function)
        def wrapper():
            return 2 * function()

        return wrapper

    @functools.cache
    def fibonacci(n):
        return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)

    @doubled
    def model():
        return die() + fibonacci(10)

    assert statesum.mean(model) == 117


def test_other_modules_keep_their_own_names(module):
    helpers = module(
        "dice_helpers",
        """
        from random import randint
        SIDES = 3
        def sum(values):
            return 100
        def die():
            return randint(1, SIDES) + sum([])
        """,
    )

    def model(SIDES=1000):
        return sum([helpers.die(), die(), helpers.SIDES, SIDES])

    assert statesum.mean(model) == 102 + Fraction(7, 2) + 3 + 1000


def test_an_error_in_another_module(module):
    helpers = module("faulty_helpers", "\n\ndef invert(x):\n    return 1 / x\n")
    with pytest.raises(statesum.ModelError) as caught:
        statesum.mean(lambda: helpers.invert(die() - 1))
    assert (caught.value.file, caught.value.line) == (helpers.__file__, 4)


def test_an_edited_file_is_refused(module):
    old = module("edited", "def model():\n    return 1\n")
    module("edited", "def model():\n    return 20\n")
    with pytest.raises(statesum.ModelError, match="reload"):
        statesum.mean(old.model)


def test_a_function_without_source_is_refused():
    with pytest.raises(statesum.ModelError, match="has not kept the source"):
        statesum.mean(eval("lambda: 1"))


def test_values_that_a_model_cannot_hold_are_refused():
    circle, wave = [], 1j
    circle.append(circle)
    with pytest.raises(statesum.ModelError, match="`wave` cannot be used.*complex") as caught:
        statesum.mean(lambda: abs(wave))
    assert caught.value.file == __file__
    with pytest.raises(statesum.ModelError, match="contains itself"):
        statesum.mean(lambda: len(circle))


def test_an_instance_is_not_initialized_again():
    class Player:
        def __init__(self, *, name):
            self.score = roll(1, 6)
            self.moves = [die]
            self.rival = None

    one, other = Player(name="one"), Player(name="other")
    one.rival, other.rival = other, one

    def model():
        one.rival.score += one.rival.rival.moves[0]()
        return other.score

    assert statesum.mean(model) == other.score + Fraction(7, 2)


def test_containers_of_functions_that_draw():
    throws = {"small": functools.partial(roll, 1, 3), "plain": die}
    assert statesum.mean(lambda: sum(throw() for throw in throws.values())) == Fraction(11, 2)
