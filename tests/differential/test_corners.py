"""Corners of the standard library against CPython. A model sees just the exceptions that CPython raises."""

import json

import pytest

from program_under_test import statesum

PROGRAM = """
import functools, itertools, math, random
from collections import Counter, defaultdict, deque
from fractions import Fraction

class Row:
    __cells = 1
    def __init__(self, __size=2): self.__size = __size
    def __len__(self): return self.__size
    def __getitem__(self, index): return [7, 7][index]
    def __abs__(self): return 3
    def __format__(self, specification): return "row"
    def __next__(self): return 4
    def __peek(self): return self.__cells + self._Row__size
    def peek(self): return (lambda: self.__peek())()

def read_by(use, count=5):
    log = []
    def numbers():
        for number in range(count):
            log.append(number)
            yield number
    iterator = numbers()
    try:
        use(iterator)
    except ValueError:
        log.append("raised")
    return len(log), list(iterator)

def unpack(iterator):
    a, b = iterator

def left_by(use):
    iterator = iter(range(5))
    try:
        use(iterator)
    except ValueError:
        pass
    return list(iterator)

def looped(container, change, way=lambda items: items):
    seen = []
    for item in way(container):
        seen.append(item)
        if len(seen) == 1:
            change(container)
    return seen

def updated(container, make):
    container.update(make(container))
    return sorted(container)

def resumed(iterator):
    try:
        next(iterator)
    except ZeroDivisionError:
        pass
    return list(iterator)

def attempt():
    try:
        return repr({expression})
    except TypeError:
        return "TypeError"
    except ValueError:
        return "ValueError"
    except ZeroDivisionError:
        return "ZeroDivisionError"
    except RuntimeError:
        return "RuntimeError"
    except Exception:
        return "another"

def model():
    random.randrange(2)
    return attempt()
"""

ANSWERED = [
    "read_by(unpack)", "read_by(unpack, 2)", "read_by(unpack, 1)", "left_by(unpack)", "read_by({1}.isdisjoint)",
    "left_by({1: 1}.keys().isdisjoint)", "read_by({0, 1}.issuperset)", "read_by({0, 1}.intersection)",
    "read_by({0}.issubset)", "read_by({0, 1}.intersection_update)", "read_by(lambda i: 2 in i)", "read_by(any)",
    "read_by(lambda i: dict(zip('a', i)))", "updated({0}, lambda s: (len(s) for _ in range(3)))",
    "updated({0: 0}, lambda d: ((len(d), 0) for _ in range(3)))", "looped(deque([1, 2]), deque.rotate)",
    "looped(deque([1]), deque.rotate)", "looped(deque([1, 2], 2), lambda d: d.append(3))",
    "looped(deque([1, 2]), lambda d: d.append(d.pop()))", "looped(deque([1, 2]), lambda d: d.extend([]))",
    "looped({1: 1, 2: 2}, lambda d: d.pop(3, 0))", "looped({1: 1, 2: 2}, lambda d: d.pop(2))",
    "looped({1, 2}, lambda s: s.discard(3))", "looped({1: 1, 2: 2}, lambda d: d.update({2: 5}), dict.values)",
    "list(reversed({1: 2, 3: 4}))", "Row().peek()", "Row()._Row__size", "len(defaultdict(Row)[0])",
    "{1: 2}.fromkeys('ab', 0)", r"'a\xa0b\u3000 c\x1c'.split()", r"' a\u2003b c '.split(None, 1)",
    r"'a b\u2003c '.rsplit(None, 1)[1]", r"'\x85a\u2029'.strip()", r"'\x1c\xa0'.isspace()",
    r"'a\fb\r\nc\u2028\x85'.splitlines()", "'a'.center(3, '')", "'ab'.removeprefix(('a',))", "'a b'.partition(None)",
    "int('1_0')", r"int('\f1')", "int('0x_f', 16)", "int('_1')", "int('1__0')", "int(float('1_0.0'))", "float('1_.5')",
    "float('1/2')", "Fraction('1/0')", "Fraction('1.5/2')", "Fraction('nan')", "math.pow(0, -1)",
    "round(math.inf, 1) > 0", "'a' % {}", "'a' % []", "'%' % ()", "'%x' % 1.5", "'{}{0}'.format(1)", "max()",
    "max(1, 2, default=3)", "(lambda a: a)(1, 2)", "(lambda a: a)(b=2)", "random.choice({1, 2})",
    "random.shuffle((1, 2))", "'é♠'", "[f(v) for f in [functools.cache(str)] for v in (1, True)]", "(lambda µ: μ)(3)",
    "len(chr(0xD800))",
]  # fmt: skip

DOUBTFUL = [
    "random.choice({0: 5})", "random.choices({0: 5})", "random.choice(set())", "random.shuffle({0: 1, 1: 1})",
    "random.shuffle((1,))", "random.choice(Row())", "random.randint(1, 1.5)", "random.uniform(0, math.inf) > 1",
    "random.sample([1, 2], 1, counts=[2, -1])", "Row().__size", "Row(__size=1)", "float('1e_5')", "abs(Row())",
    "f'{Row():>5}'", "next(Row())", "7 in Row()", "sum(Row())", "list[int]([1])", "len([int | None])",
    "len({{}.values()})", "int('１')", r"int('\xa01')", r"int('\x1c1')", "float('1e99999999999') > 0",
    "Fraction('1 / 2') > 0", r"'\xa0'", r"'\u200b'", "'ß'.upper()", "'²'.isdigit()", "'{:{}}'.format(1, 2)",
    "'%d' % math.inf", "'{0a}'.format(1)", "(lambda ﬁ: fi)(3)", "resumed(map(lambda x: 6 // x, [0, 1]))",
    "resumed(filter(lambda x: 6 // x, [0, 1]))", "resumed(6 // x for x in [0, 1])",
    "looped({1: 1, 2: 2}, lambda d: d.update({3: d.pop(1)}))",
    "looped({1: 1, 2: 2}, lambda d: d.update({1: 5}), lambda d: reversed(d.values()))",
    "looped(deque([1, 2]), deque.pop, reversed)", "defaultdict().fromkeys('a')[1]", "(Row(),) <= (Row(),)",
]  # fmt: skip


def compare(tmp_path, expression, may_be_refused):
    text = PROGRAM.replace("{expression}", expression)
    (tmp_path / "m.py").write_text(text, encoding="utf-8")
    done = statesum("dist", f"{tmp_path}/m.py:model", "--json", "--memory", "1G", "--timeout", "10")
    if may_be_refused and done.returncode in (2, 3):
        return

    assert done.returncode == 0, done.stderr
    scope = {}
    exec(text, scope)
    assert [eval(entry["outcome"]) for entry in json.loads(done.stdout)["outcomes"]] == [scope["attempt"]()]


@pytest.mark.parametrize("expression", ANSWERED)
def test_a_corner_gives_what_cpython_gives(tmp_path, expression):
    compare(tmp_path, expression, may_be_refused=False)


@pytest.mark.parametrize("expression", DOUBTFUL)
def test_a_corner_gives_what_cpython_gives_or_is_refused(tmp_path, expression):
    compare(tmp_path, expression, may_be_refused=True)
