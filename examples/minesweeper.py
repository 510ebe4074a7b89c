# Where the mines can be, given the clues and their total. An x is a covered cell (the board is from the README of
# mrgriscom/minesweepr).
from statesum import KING, grid, require

BOARD = [
    "..1xxxxxxx",
    "..2xxxxxxx",
    "..3xxxxxxx",
    "..2xxxxxxx",
    "112xxxxxxx",
    "xxxxxxxxxx",
    "xxxxxxxxxx",
    "xxxxxxxxxx",
    "xxxxxxxxxx",
    "xxxxxxxxxx",
]


def minesweeper(board=BOARD, mines=10):
    field = grid(len(board), len(board[0]))
    for clue, (mine, around) in zip("".join(board), field.neighbors(KING)):
        if clue != "x":
            require(not mine and sum(around) == (0 if clue == "." else int(clue)))
    return sum(field.cells()) == mines
