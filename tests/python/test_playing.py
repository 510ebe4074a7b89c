"""A policy can be called, and `simulate` can play it."""

import importlib.util
import pickle
import random
import warnings
from fractions import Fraction

import pytest

import random_games
import statesum
from statesum import EVERYTHING, decide


def solved(model, question="mean", **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", statesum.Note)
        return getattr(statesum, question)(model, policy=True, **(options or {"maximize": True}))


def rerolls(rolls=3):
    for _ in range(rolls - 1):
        face = random.randint(1, 6)
        if decide(["stop", "again"], sees=EVERYTHING) == "stop":
            return face
    return random.randint(1, 6)


def duel():
    scores = [random.randint(1, 4), 2]
    return decide(scores) - decide([scores[0], 3], player=1)


class Goblin:
    pass


class Troll:
    pass


def monsters():
    monster = random.choice([Goblin, Troll])()
    return decide([min, max], sees=monster)(0, 1) == isinstance(monster, Troll)


def equal_piles():
    piles = [[1], [1]]
    decide(piles).append(2)
    return len(piles[1])


def drifting():
    total = (0.7 + 0.1 + 0.1 + 0.1) * random.randint(1, 2)
    return decide([0, 1]) == (total > 1.5)


def over_a_dict():
    score = 0
    for _ in {"a": 1, "b": 2}:
        score = decide([1, 2]) - 2 * score
    return score


def shadowed():
    x = random.randint(0, 1)
    return [decide([0, 1]) for x in [1]][0] == x


def ask():
    return decide([0, 1])


def two_callers():
    x = random.randint(0, 1)
    first = ask() == x
    y = random.randint(0, 1)
    return first + (ask() == y)


def recursing(n=1):
    x = random.randint(0, 1)
    return decide([0, 1]) if n == 0 else int(recursing(n - 1) == x)


def nameless():
    return random.randint(0, 1) == decide([0, 1])


def test_a_policy_is_called_with_its_variables():
    policy = solved(rerolls).policy
    assert [policy(face=4, passes_left=left) for left in (0, 1)] == ["stop", "again"]
    assert policy({"passes left of range(rolls - 1)": 1}, face=5) == "stop"
    with pytest.raises(TypeError, match="needs the value of `face`"):
        policy(passes_left=0)
    with pytest.raises(statesum.ModelError, match="face = 7"):
        policy(face=7, passes_left=0)


def test_a_table_is_chosen_by_its_player():
    policy = solved(duel).policy
    with pytest.raises(statesum.ModelError, match="2 tables"):
        policy(scores=[1, 2])
    assert policy.at(player=0)(scores=[1, 2]) == 2
    assert policy.at(player=1)(options=[4, 3]) == 4


def test_its_sections_can_be_pickled():
    policy = solved(rerolls).policy
    assert pickle.loads(pickle.dumps(policy)) == policy


def test_simulate_plays_it_and_leaves_the_model_as_it_was():
    best, code = solved(rerolls), rerolls.__code__
    assert statesum.simulate(rerolls, policy=best.policy, seed=1).mean == pytest.approx(14 / 3, abs=0.06)
    assert rerolls.__code__ is code
    assert statesum.simulate(rerolls, seed=1).mean == pytest.approx(3.5, abs=0.06)


@pytest.mark.parametrize("model", [monsters, equal_piles, drifting, over_a_dict])
def test_values_that_are_hard_to_match_are_played_right(model):
    best = solved(model)
    assert statesum.simulate(model, policy=best.policy, trials=50).outcomes == {best.value: 1}


@pytest.mark.parametrize("model", [nameless, shadowed, two_callers, recursing])
def test_a_policy_that_python_cannot_follow_is_refused(model):
    with pytest.raises(statesum.ModelError, match="which Python does not show"):
        statesum.simulate(model, policy=solved(model).policy, trials=50)


def test_simulate_wants_the_policy_and_not_the_answer():
    with pytest.raises(TypeError, match="policy is the `policy` of an answer"):
        statesum.simulate(rerolls, policy=solved(rerolls))


@pytest.mark.parametrize("seed", range(60))
def test_the_policy_of_a_random_game_earns_its_value_over_all_runs(seed, tmp_path):
    text, question = random_games.write_model(random.Random(seed))
    (path := tmp_path / "model.py").write_text(text)
    module = importlib.util.module_from_spec(spec := importlib.util.spec_from_file_location("model", path))
    spec.loader.exec_module(module)
    best = solved(module.game, question, **{["maximize", "minimize"][seed % 2]: True})

    replay = random_games.Replay()
    vars(module).update(replay.draws())
    try:
        runs = list(replay.runs(lambda: statesum.simulate(module.game, trials=1, policy=best.policy).mean))
    except random_games.TooLargeError:
        pytest.skip("it has too many runs")
    assert sum(chance * Fraction(outcome) for chance, outcome in runs) == best.value
