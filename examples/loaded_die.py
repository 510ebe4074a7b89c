# A hidden chain. A casino now and then swaps a fair die for a loaded one. Given the rolls, when was it loaded?
from random import choices, random

from statesum import require


def loaded_die(rolls="3166662415", repeats=1):
    is_loaded = [random() < 0.5]
    for _ in range(len(rolls) * repeats - 1):
        is_loaded.append(random() < (0.9 if is_loaded[-1] else 0.1))
    for loaded, roll in zip(is_loaded, rolls * repeats):
        require(choices("123456", [1, 1, 1, 1, 1, 5 if loaded else 1])[0] == roll)
    return True
