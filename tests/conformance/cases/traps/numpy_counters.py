# numpy's scalars in counters, histories, tokens and lattices. Answers derived.
import random
import statistics

import numpy as np

from statesum import grid


#> mean :no_six_in_many_games => 25/36
#> mean :no_six_in_many_games games=3 --plain => 25/36
def no_six_in_many_games(games=10**6):
    wins = 0
    for _ in range(games):
        wins += ~np.any(np.random.randint(1, 7, 2) == 6)
    return wins / games


#> mean :listed_results => 25/36
#> mean :listed_results games=3 --plain => 25/36
def listed_results(games=10**6):
    results = []
    for _ in range(games):
        results.append(~np.any(np.random.randint(1, 7, 2) == 6))
    return np.mean(results)


#> mean :boolean_total => 15/16
def boolean_total():
    seen = False
    for _ in range(4):
        seen += np.random.choice([0, 1]) == 1
    return seen


#> mean :doubled_in_a_long_loop => exit 2 "wrap"
def doubled_in_a_long_loop():
    stake = np.random.choice([1, 3])
    for _ in range(100):
        stake += stake
        random.randint(0, 1)
    return stake


#> mean :fibonacci_in_a_long_loop => exit 2 "wrap"
def fibonacci_in_a_long_loop():
    a, b = np.random.choice([1, 2]), 1
    for _ in range(100):
        a += b
        b += a
        random.randint(0, 1)
    return a


#> mean :python_integers_do_not_wrap => 1267650600228229401496703205376
def python_integers_do_not_wrap():
    stake = 1
    for _ in range(100):
        stake += stake
        np.random.choice([0, 1])
    return stake


#> mean :halves_in_integer_array => 0 or refused
def halves_in_integer_array():
    totals = np.zeros(1, dtype=int)
    for _ in range(20):
        totals[0] += random.randint(0, 1) / 2
    return totals[0]


#> mean :fractional_counter_is_cut => 19/4
def fractional_counter_is_cut():
    total = 0
    for _ in range(20):
        total += random.randint(0, 1) / 2
    cut = np.zeros(1, dtype=int)
    cut[0] = total
    return cut[0]


#> mean :counted_in_an_array => 1/6
def counted_in_an_array(rolls=10**6):
    counts = np.zeros(6, dtype=int)
    for _ in range(rolls):
        counts[np.random.choice(np.arange(6))] += 1
    return counts[5] / rolls


#> mean :mean_of_python_integers => 3/2
def mean_of_python_integers():
    return statistics.mean([int(np.random.choice([1, 2])) for _ in range(1000)])


#> prob :shared_birthday => 1093/133225
def shared_birthday():
    return len(set(np.random.randint(0, 365, 3))) < 3


#> mean :mixed_history => 1
def mixed_history():
    results = [2]
    for _ in range(5):
        results.append(random.random() < 0.5)
    last = np.array(results)[-1]
    return last + last


P = np.mean([0, 1, 1])
SIDE = np.sum([4, 4])


#> mean :lattice_of_scalars => 128/3
def lattice_of_scalars():
    return sum(grid(SIDE, SIDE, weights=[1 - P, P]).cells())
