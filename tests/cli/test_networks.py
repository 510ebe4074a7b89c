"""What `marginals` and `sample` give for a network, and what `subgraph` refuses."""

import json
from fractions import Fraction
from xml.etree import ElementTree

import pytest

MODELS = """\
from statesum import edges, subgraph

def ring(links=(("<a>", "b", 0.9), ("b", "c"), ("c", "<a>"), ("c", "c", 0))):
    return subgraph(links).components() == 1

def twice():
    return subgraph([(0, 1)]).joined(0, 1) and subgraph([(0, 1)]).joined(0, 1)

def square():
    return edges(2, 2).joined((0, 0), (0, 1), (1, 1))

def stranger():
    return subgraph([(0, 1)]).joined(0, 2)
"""

ROUTES = [(), ("--plain",), ("--verify",)]


@pytest.fixture
def ask(run, folder):
    (folder / "nets.py").write_text(MODELS)
    return lambda question, model, *rest: run(question, f"nets.py:{model}", *rest)


def chances_of(done):
    return {link["link"]: Fraction(link["exact"]) for link in json.loads(done.stdout)["links"]}


@pytest.mark.parametrize("route", ROUTES)
def test_marginals_give_each_link(ask, route):
    assert chances_of(ask("marginals", "ring", "--json", *route)) == {
        "('<a>', 'b')": Fraction(27, 28),
        "('b', 'c')": Fraction(19, 28),
        "('c', '<a>')": Fraction(19, 28),
        "('c', 'c')": 0,
    }


@pytest.mark.parametrize("route", ROUTES)
def test_marginals_give_each_edge_of_a_lattice(ask, route):
    assert list(chances_of(ask("marginals", "square", "--json", *route)).values()) == [
        Fraction(5, 6),
        Fraction(2, 3),
        Fraction(5, 6),
        Fraction(2, 3),
    ]


def test_a_checkpoint_keeps_the_links(ask):
    for words in (("marginals",), ("sample", "--seed", "1")):
        first, again = (ask(words[0], "ring", *words[1:], "--checkpoint", words[0], "--json") for _ in range(2))
        assert "('b', 'c')" in first.stdout or "('c', '<a>')" in first.stdout
        assert {**json.loads(first.stdout), "notes": None} == {**json.loads(again.stdout), "notes": None}


@pytest.mark.parametrize("route", ROUTES[:2])
def test_samples_are_the_connected_networks(ask, route):
    samples = json.loads(ask("sample", "ring", "--samples", "400", "--seed", "1", "--json", *route).stdout)["samples"]
    drawn = [tuple(sample["links"]) for sample in samples]
    assert len(set(drawn)) == 4 and min(map(len, drawn)) == 2
    assert 90 < sum(len(links) == 3 for links in drawn) < 170  # 9 in 28


@pytest.mark.parametrize("question", ["marginals", "sample"])
def test_a_picture_names_the_vertices_as_text(ask, folder, question):
    assert ask(question, "ring", "--plot", "net.svg").returncode == 0
    assert {"<a>", "b", "c"} <= {text.strip() for text in ElementTree.parse(folder / "net.svg").getroot().itertext()}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("marginals", "twice"), "one network"),
        (("prob", "stranger"), "2 is no vertex"),
        (("prob", "ring", "links=[(0,1,2)]"), "from 0 to 1, not 2"),
        (("prob", "ring", "links=[(0,1,None)]"), "is a number"),
        (("prob", "ring", "links=[(0,1,1,1)]"), "a link is (u, v)"),
    ],
)
def test_what_is_no_network_is_refused(ask, words, message):
    done = ask(*words)
    assert done.returncode == 2 and message in done.stderr
