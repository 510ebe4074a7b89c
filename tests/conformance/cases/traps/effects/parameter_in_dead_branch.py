# A parameter replaces an assignment that never runs. The specification asks for an error.
#> mean :__main__ n=5 --outcome r => 11/2 or refused
import random
if False:
    n = 1
for n in [2]:
    r = n + random.randint(0, 1)
