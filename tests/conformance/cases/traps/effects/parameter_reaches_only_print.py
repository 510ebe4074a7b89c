# A parameter reaches only a print. The specification asks for an error.
#> mean :__main__ n=5 --outcome r => 11/2 or refused
import random
n = 2
print(n)
n = 3
r = n + random.randint(0, 1)
