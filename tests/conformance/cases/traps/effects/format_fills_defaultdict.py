# A format that names a key adds it to a defaultdict. Source: every run, in CPython.
#> dist :__main__ --outcome r => {1: 1/2; 2: 1/2} or refused
import random
from collections import defaultdict
d = defaultdict(int)
print("%(a)s" % d)
r = len(d) + random.randint(0, 1)
