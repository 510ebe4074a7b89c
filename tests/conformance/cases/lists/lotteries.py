# Answers: C(6, 3) C(43, 3) / C(49, 6) for three right, and 6/99 by linearity for the places that agree.
#> prob :fixed_ticket => 8815/499422
#> count :fixed_ticket => 177710400
#> prob :drawn_ticket => 8815/499422
#> mean :same_places => 2/33
from random import randint, sample


def fixed_ticket():
    return len({3, 7, 12, 25, 31, 44} & set(sample(range(1, 50), 6))) == 3


def drawn_ticket():
    ticket = sample(range(1, 50), 6)
    return sum(number in ticket for number in sample(range(1, 50), 6)) == 3


def same_places():
    winning = [randint(1, 99) for _ in range(6)]
    ticket = [randint(1, 99) for _ in range(6)]
    return sum(winning[i] == ticket[i] for i in range(6))
