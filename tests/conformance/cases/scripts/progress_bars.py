# The mean of a binomial. A bar has no effect in any of its forms, and the loop is still a clock.
#> mean :managed n=1000000 => 500000
#> mean :kept n=1000000 => 500000
#> mean :wrapped n=6 => 3
import random

from tqdm import tqdm, trange


def managed(n):
    heads = 0
    with tqdm(total=n, desc="tosses") as bar:
        for _ in range(n):
            heads += random.randint(0, 1)
            bar.update(1)
            bar.set_postfix(heads=heads)
    return heads


def kept(n):
    heads = 0
    bar = trange(n)
    for _ in bar:
        heads += random.randint(0, 1)
        bar.set_description(f"{heads} heads")
    bar.close()
    return heads


def wrapped(n):
    return sum(random.randint(0, 1) for _ in enumerate(tqdm(list(range(n)))))
