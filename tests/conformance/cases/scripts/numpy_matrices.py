# Draws of several dimensions. Answers: enumeration in CPython.
#> prob :some_row_is_high => 11/16
#> mean :equal_columns => 1
#> count :hard_squares => 63
#> dist :best_column => {0: 1/64; 1: 13/32; 2: 37/64}
#> prob :first_row_stays => 1/3
#> prob :rows_agree => 1/6
#> mean :picked_rows => 10
#> prob :all_differ => 2/9
#> mean :own_bounds => (1/2 3/2)
#> mean :own_chances => (1/2 3/2)
#> mean :small_dice => 700
#> mean :rolled_in_rows => 4
#> mean :visits => 1/2
import numpy as np

rng = np.random.default_rng()


def some_row_is_high():
    return (np.random.randint(0, 2, size=(2, 3)).sum(axis=1) >= 2).any() and np.random.rand(1, 1)[0, 0] < 11 / 12


def equal_columns():
    rolls = rng.integers(1, 4, size=(3, 2))
    return np.sum(rolls[:, 0] == rolls[:, 1])


def hard_squares():
    on = np.random.randint(0, 2, size=(3, 3))
    return not ((on[1:, :] & on[:-1, :]).any() or (on[:, 1:] & on[:, :-1]).any())


def best_column():
    return np.random.choice([0, 1], size=(2, 3)).sum(axis=0).max()


def first_row_stays():
    board = np.arange(6).reshape(3, 2)
    top = board[0]
    np.random.shuffle(board)
    return top[1] == 1


def rows_agree():
    decks = rng.permuted(np.tile(np.arange(3), (2, 1)), axis=1)
    return np.array_equal(decks[0], decks[1])


def picked_rows():
    return rng.choice([[1, 2], [3, 4]], size=2).sum()


def all_differ():
    days = np.sort(np.random.randint(3, size=(1, 3)), axis=1)
    return (np.diff(days, axis=1) != 0).all(axis=1)[0]


def own_bounds():
    return tuple(np.random.randint(0, [2, 4]))


def own_chances():
    return tuple(np.random.binomial(2, np.array([0.25, 0.75])))


def small_dice():
    return np.random.randint(1, 7, size=2, dtype=np.int8).sum() * 100


def rolled_in_rows():
    return np.apply_along_axis(lambda row: row[0] + np.random.randint(2), 1, np.array([[1, 0], [2, 0]])).sum()


def visits():
    seen = np.zeros((2, 2), dtype=int)
    for _ in range(2):
        seen[np.random.randint(2), np.random.randint(2)] += 1
    return seen[0, 1]
