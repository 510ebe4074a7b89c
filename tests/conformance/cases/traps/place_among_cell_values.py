# A row's number stands beside a cell, which may have that number as its value. Answers: only row 50 matters.
#> prob :avoids n=1000 => 19/20
#> prob :avoids n=50..52 => 1, 19/20, 19/20
#> recurrence :avoids --in n --of prob => exit 2
#> mean :with_bonus n=49..50 => 1029/2, 530
#> prob :shifted n=150 => 19/20
#> recurrence :shifted --in n --of prob => exit 2
from statesum import grid


def avoids(n=3):
    return all((r, x) not in {(50, 3)} for (r, c), x in grid(n, 1, 20).items())


def with_bonus(n=3):
    bonus = {(50, 20): 100}
    return sum(x + bonus.get((r + 1, x), 0) for (r, c), x in grid(n, 1, range(1, 21)).items())


def shifted(n=3):
    return all((r + (x > 9), x) not in {(18, 3)} for (r, c), x in grid(n, 1, 20).items())
