# It must not pass for a file that draws nothing.
#> prob => exit 2 "`randint` is not defined" "from random import randint"
def model():
    return randint(1, 6) == 6
