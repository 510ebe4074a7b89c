"""Modules of the standard library against CPython."""

import pytest

from expression_checks import check_expression

DEFINITIONS = """
import argparse, bisect, heapq, itertools, math, operator, statistics, string

DATA = [5, 1, 4, 1, 9, 2, 6, 5]

def near(*values):
    return [round(value * 10**8) for value in values]

def heaped():
    heap = DATA[:]
    heapq.heapify(heap)
    log = [heap[:]]
    for item in (3, 0, 7):
        heapq.heappush(heap, item)
        log += [heapq.heappop(heap), heapq.heappushpop(heap, item), heapq.heapreplace(heap, item + 4), heap[:]]
    return log

def inserted():
    items = []
    for item in DATA:
        bisect.insort(items, (item, len(items)), key=operator.itemgetter(0))
    return items

def parsed(line):
    parser = argparse.ArgumentParser(description="d", formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sides", type=int, nargs="?", default=6)
    parser.add_argument("-n", "--num-trials", type=int, default="100", help="h")
    parser.add_argument("--mode", choices=["stay", "switch"], dest="way")
    parser.add_argument("--dice", type=int, nargs="+", default=[1])
    parser.add_argument("--pair", nargs=2)
    parser.add_argument("--add", action="append", type=lambda word: word * 2)
    parser.add_argument("-v", action="count", default=0)
    parser.add_argument("--plot", action=argparse.BooleanOptionalAction)
    group = parser.add_mutually_exclusive_group()
    group.add_argument("-q", "--quiet", action="store_true")
    group.add_argument("--loud", action="store_false")
    a = parser.parse_args(line.split())
    return a.sides, a.num_trials, a.way, a.dice, a.pair, a.add, a.v, a.plot, a.quiet, a.loud

def needing(line):
    parser = argparse.ArgumentParser()
    parser.add_argument("first")
    parser.add_argument("rest", nargs="*", type=int)
    parser.add_argument("--k", required=True)
    parser.set_defaults(extra=3)
    a, unknown = parser.parse_known_args(line.split())
    return a.first, a.rest, a.k, a.extra, unknown
"""

EXPRESSIONS = [
    "heaped(), heapq.nlargest(3, DATA), heapq.nsmallest(2, DATA, key=operator.neg), list(heapq.merge([1, 4], [2, "
    "3], []))",
    "heapq.heappop([])", "inserted(), bisect.bisect(sorted(DATA), 5), bisect.bisect_left(sorted(DATA), 5, 1, 7)",
    "[f(7, 2) for f in (operator.add, operator.floordiv, operator.pow, operator.xor, operator.ge)], operator.abs(-2)",
    "operator.itemgetter(1, 0)(DATA), operator.attrgetter('numerator')(3), operator.methodcaller('count', 5)(DATA)",
    "near(math.pi, math.tau, math.sin(1), math.cos(2), math.tan(0.5), math.asin(1), math.acos(0.3), "
    "math.atan(math.inf))",
    "near(math.sinh(1), math.cosh(1), math.tanh(2), math.asinh(2), math.acosh(2), math.atanh(0.5), math.erf(1), "
    "math.erfc(1))",
    "near(math.gamma(5), math.gamma(-0.5), math.lgamma(7.5), math.lgamma(-0.5), math.expm1(0.1), math.log1p(0.1), "
    "math.cbrt(-8))",
    "near(*[math.atan2(y, x) for y in (1, -2) for x in (-1, 0, 3)], math.degrees(1), math.radians(30), math.exp2(0.5))",
    "near(math.fmod(-7, 3), math.remainder(7, 2), *math.modf(-2.5), math.ldexp(3, -1), math.copysign(2, -3), "
    "math.dist((0, 1), (1, 3)))",
    "math.sin(0) == 0, math.cos(0) == 1, math.acos(1) == 0, math.hypot(3, 4) == 5, math.degrees(0) == 0, "
    "math.erf(0) == 0",
    "math.isclose(math.sqrt(2) ** 2, 2), math.isclose(1, 1.1), math.isfinite(2.5), math.isinf(-math.inf), "
    "math.isnan(1)",
    "math.asin(2)", "math.gamma(0)", "math.atanh(1)", "math.sin('a')",
    "near(*[f(DATA) for f in (statistics.median, statistics.median_low, statistics.median_high, "
    "statistics.median_grouped)])",
    "near(*[f(DATA) for f in (statistics.variance, statistics.pvariance, statistics.stdev, statistics.pstdev)])",
    "near(statistics.geometric_mean(DATA), statistics.harmonic_mean(DATA), statistics.variance(iter(DATA), 4))",
    "near(*statistics.quantiles(DATA, n=10), *statistics.quantiles(DATA, method='inclusive')), "
    "statistics.multimode(DATA)",
    "near(statistics.covariance(DATA, sorted(DATA)), statistics.correlation(DATA, sorted(DATA))), "
    "statistics.mode('abb')",
    "statistics.stdev([1])", "statistics.median([])", "statistics.mode([])",
    "list(itertools.zip_longest('abc', [1], fillvalue=0)), list(itertools.chain.from_iterable(['ab', [1]]))",
    "[list(f(lambda v: v != 4, DATA)) for f in (itertools.takewhile, itertools.dropwhile, itertools.filterfalse)]",
    "list(itertools.compress(DATA, [1, 0, 1])), list(itertools.starmap(pow, [(2, 3)])), list(map(list, "
    "itertools.tee(iter(DATA))))",
    "string.punctuation, string.printable, string.whitespace, string.hexdigits, string.octdigits",
    "parsed(''), parsed('8 -n 5 --mode=stay --dice 1 -2 3 -vvq'), "
    "parsed('--num 3 -n7 --pair a b --add x --add y --no-plot -4')",
    "parsed('--mode other')", "parsed('-n x')", "parsed('-q --loud')", "parsed('1 2')", "parsed('--pair a')",
    "parsed('--p')",
    "needing('a 1 2 --k v --other'), needing('--k=v a')", "needing('a')", "needing('--k v')",
]  # fmt: skip


@pytest.mark.parametrize("expression", EXPRESSIONS)
def test_a_module_gives_what_it_gives_in_cpython(tmp_path, expression):
    check_expression(tmp_path, DEFINITIONS, f"({expression})")
