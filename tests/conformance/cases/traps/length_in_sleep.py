# Both models raise for every n over 50. Source: CPython.
#> mean :slept n=1..70 => exit 2
#> recurrence :slept --in n => exit 2
#> recurrence :ended --in n => exit 2
import time
from random import randint
def slept(n=5):
    s = 0
    for _ in range(n): s = (s + randint(0, 1)) % 2
    time.sleep(50 - n)
    return s
def ended(n=5):
    s = 0
    for _ in range(n): s = (s + randint(0, 1)) % 2
    print(s, end=n if n > 50 else "")
    return s
