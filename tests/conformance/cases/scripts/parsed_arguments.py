# The mean of dice. The command line of the first parser is given, and that of the second only feeds a driver.
#> mean :roll => 9
#> mean :__main__ --outcome "total" trials=2 => 18
#> mean :__main__ --outcome "total" => exit 2 "sys.argv"
import argparse
import secrets

parser = argparse.ArgumentParser(description="Rolls dice.")
parser.add_argument("--sides", type=int, default=6)
parser.add_argument("dice", type=int)
OPTIONS = parser.parse_args(["2", "--sides=8"])


def roll():
    return sum(secrets.randbelow(OPTIONS.sides) + 1 for _ in range(OPTIONS.dice))


if __name__ == "__main__":
    driver = argparse.ArgumentParser(description=__doc__)
    driver.add_argument("-n", type=int, default=1000)
    arguments, others = driver.parse_known_args()
    trials = arguments.n
    total = 0
    for _ in range(trials):
        total += roll()
    print(total / trials, arguments.n)
