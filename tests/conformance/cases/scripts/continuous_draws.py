# The continuous draws of `random`, which only a simulation makes. Answers: each distribution's formulas.
#> mean :growth --simulate --trials 1500 --seed 1 => 1.133148
#> prob :near_the_top --simulate --trials 1500 --seed 1 => 0.780492
#> prob :in_the_circle --simulate --trials 1500 --seed 1 => 0.785398
#> mean :many_coins --simulate --trials 6000 --seed 1 => 2.1
#> prob :rounded --simulate --trials 1500 --seed 1 => 1/5
#> prob :as_keys --simulate --trials 500 --seed 1 => 1/2
#> mean :growth => exit 2 "random.lognormvariate" "--simulate"
import math
import random


def growth():
    return random.lognormvariate(0, 0.5)


def near_the_top():
    return abs(random.vonmisesvariate(3, 1) - 3) < 3.14159265 / 2


def in_the_circle():
    return math.sqrt(random.random() ** 2 + random.uniform(-1, 1) ** 2) < 1


def many_coins():
    heads = random.binomialvariate(10**9, 0.3)
    return (heads - 3 * 10**8) ** 2 / 10**8


def rounded():
    return f"{random.random():.1f}" == "0.5" or round(random.uniform(0, 0.9), 1) == 0.3


def as_keys():
    x = random.random()
    seen = {x: 1, (x, 2): 2, 0.5: 3}
    return seen[x] + seen[x, 2] + seen[x / (2 * x)] == 6 and x // 1 == 0 and -x % 1 > 0 and len({x, x, 1}) == 2 and x < 0.5
