"""`tests/differential/hostile.py 20000` runs more programs, and `--start SEED` others."""

from drawn_graphs import compare_graphs
from drawn_networks import compare_networks
from hostile import compare_hostile, print_summary
from hostile_grammar import FAMILIES
from hostile_scripts import compare_scripts
from listed_draws import compare_listed_draws
from random_games import compare_games
from table_models import compare_table_models


def test_hostile_programs_are_answered_rightly_or_refused():
    summary = compare_hostile(range(400))
    print_summary(summary)
    assert summary.verdicts["wrong"] == summary.verdicts["crashed"] == 0
    assert summary.verdicts["answered"] > 280 and summary.verdicts["fault agreed"] > 3
    assert all(summary.families[family]["answered"] > 5 for family in FAMILIES)


def test_hostile_scripts_print_means_and_limits():
    verdicts = compare_scripts(range(40))
    assert verdicts["wrong"] == 0
    assert verdicts["mean"] > 80 and verdicts["limit"] > 3 and verdicts["question"] > 3


def test_the_bold_guesses_hold_or_are_withdrawn():
    verdicts = compare_listed_draws(range(150))
    assert verdicts["answered"] > 140 and verdicts["wrong"] == verdicts["crashed"] == verdicts["refused"] == 0


def test_traced_models_on_random_graphs_agree_with_cpython():
    verdicts = compare_graphs(range(100))
    assert verdicts["disagreed"] == 0 and verdicts["traced"] > 80


def test_random_networks_agree_with_cpython():
    verdicts = compare_networks(range(150))
    assert verdicts["disagreed"] == 0 and verdicts["agreed"] > 100


def test_random_games_agree_with_their_trees_and_with_trying_every_strategy():
    verdicts = compare_games(range(100))
    assert verdicts["wrong"] == 0 and verdicts["agreed with every strategy"] > 30 and verdicts["agreed"] > 30


def test_tables_and_the_shortcuts_for_contests_agree_with_cpython():
    verdicts = compare_table_models(range(250))
    assert verdicts["answered"] > 220 and verdicts["wrong"] == verdicts["crashed"] == verdicts["refused"] == 0
    assert verdicts["totals by a table"] > 50 and verdicts["sets by a table"] > 25
