# The factory raises for an entry that the outcome does not read. Answers: CPython.
#> mean :__main__ --outcome "d[0]" => exit 2 "index"
import random
from collections import defaultdict

starts = []
d = defaultdict(lambda: starts[0])
d[0] = 0
d[random.randint(0, 1)] += 1
