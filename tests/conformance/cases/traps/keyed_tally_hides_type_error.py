# `None + 1` for an entry that the outcome does not read. Answers: CPython.
#> mean :__main__ --outcome "counts[1]" => exit 2 "TypeError"
import random

counts = {1: 0}
for _ in range(2):
    face = random.randint(1, 6)
    counts[face] = counts.get(face) + 1
