import os
import re
import shlex
from xml.etree import ElementTree

import pytest

BAR_COLOR = "#4477aa"

WAIT = """
from random import choice, randint

def wait(n=0):
    limit, rolls = choice([n, 3]), 1
    while randint(1, 3) > limit:
        rolls += 1
    return rolls
"""


@pytest.fixture
def plot(run, folder):
    def plot(command):
        done = run(*shlex.split(command), "--plot", "p.svg")
        assert done.returncode == 0, done.stderr
        assert not re.search(r'[" ,]-?(nan|inf)[" ,]', (folder / "p.svg").read_text(encoding="utf-8"))
        return ElementTree.parse(folder / "p.svg").getroot()

    return plot


def texts(svg):
    return ["^".join(text.itertext()) for text in svg.findall("{*}text")]


def bars(svg, side):
    return [float(bar.get(side)) for bar in svg.findall(f"{{*}}rect[@fill='{BAR_COLOR}']")]


def dots(svg):
    return [(float(dot.get("cx")), float(dot.get("cy"))) for dot in svg.findall("{*}circle")]


def test_bars_show_on_a_terminal_only(run, on_terminal):
    words = ["dist", "m.py:pick", "items=[1, 2, 2]"]
    chart = "\n  1 │█████ 0.333\n  2 │██████████ 0.667\n"
    assert on_terminal(*words, width=21, NO_COLOR="1") == run(*words).stdout + chart
    assert "\x1b[" in on_terminal(*words)
    assert "\x1b[" not in on_terminal(*words, TERM="dumb")
    assert "█" not in on_terminal(*words, "--quiet")


def test_a_terminal_gets_a_long_distribution_in_bins(on_terminal):
    lines = on_terminal("dist", "m.py:die", "n=400", NO_COLOR="1").split("\n\n")[1].splitlines()
    assert [line.split()[0] for line in lines] == [f"{first}..{first + 9}" for first in range(1, 400, 10)]


@pytest.mark.parametrize(("items", "side"), [("[-1/2, 0, 0]", "height"), ("['a', 'b', 'b']", "width")])
def test_bars_are_as_long_as_their_chances(plot, items, side):
    short, long = bars(plot(f'dist m.py:pick "items={items}"'), side)
    assert long == pytest.approx(2 * short, abs=0.2)


def test_a_huge_distribution_is_summed_evenly(plot):
    svg = plot("dist m.py:die n=13000")
    assert len(bars(svg, "height")) == 130 and len(set(bars(svg, "height"))) == 1
    assert "Each bar sums the outcomes over a width of 100." in texts(svg)


def test_what_is_left_out_is_said(plot):
    assert "Outcomes not shown: 0.5." in texts(plot("dist m.py:die n=4 --top 2"))
    assert "71 others" in texts(plot('dist m.py:die n=100 --outcome "str(result)"'))


@pytest.mark.parametrize("text", ["</text><script>&amp;", '"]]>', "水"])
def test_text_stays_text(plot, text):
    assert repr(text) in texts(plot(f"dist m.py:echo value={shlex.quote(repr(text))}"))


def test_a_heat_map_has_each_cell_but_the_holes(plot):
    assert texts(plot("marginals m.py:stripes"))[:6] == ["the chance of 1", "0", "0", "0", "1", "0"]


@pytest.mark.parametrize(
    ("model", "shape", "count"),
    [
        ("stripes", "rect[@stroke='white']", 5),
        ("bricks wrap=cols", "polyline[@stroke='#222222']", 6),
        ("ring", "polyline", 4),
    ],
)
def test_samples_are_drawn_side_by_side(plot, model, shape, count):
    assert len(plot(f"sample m.py:{model} --samples 3 --seed 1").findall("{*}" + shape)) == 3 * count


@pytest.mark.parametrize(
    ("outcome", "label"),
    [
        ("n", "mean of n"),
        ("10 ** (1000 * n)", "10^3000"),
        ("1 / 10 ** (1000 * (6 - n))", "10^−3000"),
        ("n * 10**400", "mean of n * 10**400, in units of 10^400"),
    ],
)
def test_the_scale_suits_the_values(plot, outcome, label):
    svg = plot(f"mean m.py:value_of n=1..5 --outcome '{outcome}'")
    heights = [y for _, y in dots(svg)]
    steps = [lower - upper for lower, upper in zip(heights, heights[1:], strict=False)]
    assert steps == pytest.approx([steps[0]] * 4, abs=0.3) and steps[0] > 30
    assert label in texts(svg)


def test_a_log_scale_has_room_for_zero_and_negatives(plot):
    svg = plot("mean m.py:value_of n=-3..3 --outcome 'n * 1000 ** abs(n)'")
    heights = [y for _, y in dots(svg)]
    assert heights == sorted(set(heights), reverse=True) and len(heights) == 7
    assert "0" in texts(svg) and any(text.startswith("−10^") for text in texts(svg))


def test_infinite_values_are_marked(plot, folder):
    (folder / "wait.py").write_text(WAIT)
    svg = plot("mean wait.py n=0..3")
    assert len(dots(svg)) == 3 and "An arrowhead marks an infinite value." in texts(svg)


def test_a_far_range_is_measured_from_its_start(plot):
    svg = plot("mean m.py:value_of n=10**18..10**18+3 --outcome 'n % 2'")
    assert len({x for x, _ in dots(svg)}) == 4 and f"n − {10**18}" in texts(svg)


def test_two_ranges_and_tuples_give_several_curves(plot):
    svg = plot("mean m.py:six m=1..2 n=1..3 --outcome '(m, n)'")
    assert {"m=1 [0]", "m=1 [1]", "m=2 [0]", "m=2 [1]"} <= set(texts(svg)) and len(dots(svg)) == 12


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("mean m.py:endless --plot p.svg", "one or two ranges"),
        ("dist m.py:endless --plot p.svg --mod 7", "residues"),
        ("dist m.py:die n=1..3 --plot p.svg", "not a range"),
        ("mean m.py:die n=1..10**9 --plot p.svg", "a million"),
        ("explain m.py:endless --plot p.svg", "does not apply"),
        ("dist m.py:endless --plot m.py", "`.svg`"),
        ("dist m.py:endless --plot nowhere/p.svg", "No such file"),
        ("dist m.py:endless --plot m.py/p.svg", "Not a directory"),
    ],
)
def test_a_plot_is_refused_before_the_work(run, folder, command, words):
    done = run(*shlex.split(command), "--timeout", "5")
    assert (done.returncode, done.stdout) == (2, "") and words in done.stderr
    assert not (folder / "p.svg").exists()


def test_a_sample_without_a_lattice_keeps_the_earlier_picture(run, folder):
    (folder / "p.svg").write_text("earlier")
    done = run("sample", "m.py:ladder", "--plot", "p.svg")
    assert done.returncode == 2 and "nothing to draw" in done.stderr
    assert (folder / "p.svg").read_text() == "earlier"


def test_a_closed_pipe_does_not_cost_the_plot(run, folder):
    reader, writer = os.pipe()
    os.close(reader)
    done = run("mean", "m.py:die", "n=1..5", "--plot", "p.svg", stdout=writer)
    os.close(writer)
    assert done.returncode == 0 and len(dots(ElementTree.parse(folder / "p.svg").getroot())) == 5
