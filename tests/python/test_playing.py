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


def test_classes_and_functions_are_told_apart():
    assert statesum.simulate(monsters, policy=solved(monsters).policy, trials=50).mean == 1


def test_a_policy_that_python_cannot_follow_is_refused():
    with pytest.raises(statesum.ModelError, match="a value without a name"):
        statesum.simulate(nameless, policy=solved(nameless).policy)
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
