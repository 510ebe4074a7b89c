# A list is no key, whichever entry is asked for. Answers: CPython.
#> dist :__main__ --outcome "counts.get((0, 1), 0)" => exit 2 "TypeError"
import random

counts = {}
for _ in range(2):
    pair = [random.randint(0, 1), random.randint(0, 1)]
    counts[pair] = counts.get(pair, 0) + 1
