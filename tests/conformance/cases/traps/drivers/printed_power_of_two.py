# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 1
import random
import logging
log = logging.getLogger(__name__)
logging.basicConfig(level=logging.INFO)
def play():
    n = 0
    while random.randint(0, 1):
        n += 1
        print("toss number %d, pot %d" % (n, 2 ** n))
    return n
