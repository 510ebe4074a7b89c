# The code round the model changes nothing, so it must not cost the answer. Source: worked out from the model alone.
#> mean :play => 7
import random
class Die:
    def __init__(self, sides):
        self.sides = list(range(1, sides + 1))
        self.last = None
    def roll(self):
        self.last = random.choice(self.sides)
        return self.last
die = Die(6)
def play():
    return die.roll() + die.roll()
print("sample roll:", die.roll())
