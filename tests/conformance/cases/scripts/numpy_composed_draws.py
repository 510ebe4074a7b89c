# numpy's draws that are made of finite ones. Answers: each distribution's formulas.
#> mean :tries => 6
#> variance :tries => 30
#> prob :both_soon => 9/16
#> mean :failures => 9
#> dist :aces => {0: 188/221; 1: 32/221; 2: 1/221}
#> mean :faces => (1 1/2 3/2)
#> prob :one_of_each => 2/9
#> dist :old_die => {1: 1/3; 2: 1/3; 3: 1/3}
#> mean :arrivals => exit 2 "numpy.random.poisson" "--simulate"
#> mean :arrivals --simulate --trials 3000 --seed 1 => 2
#> mean :missing => exit 2 "numpy.sort_complex" "manual"
import numpy as np


def tries():
    return np.random.geometric(1 / 6)


def both_soon():
    return (np.random.default_rng().geometric(0.5, size=2) <= 2).all()


def failures():
    return np.random.negative_binomial(3, 0.25)


def aces():
    return np.random.hypergeometric(4, 48, 2)


def faces():
    return tuple(np.random.multinomial(3, [1 / 3, 1 / 6, 1 / 2]))


def one_of_each():
    return np.random.multinomial(3, [1 / 3] * 3, size=1).max(axis=1)[0] == 1


def old_die():
    return np.random.random_integers(3)


def arrivals():
    return np.random.poisson(2)


def missing():
    return np.sort_complex([np.random.randint(2)])[0]
