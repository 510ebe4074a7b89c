"""Answers a question about a pool or a deck with Icepool. Takes its name, and prints the seconds that it took, without
the import, and the answer.
"""

import sys
import time
from collections.abc import Callable
from fractions import Fraction
from itertools import permutations
from typing import Any

from icepool import Deck, MultisetEvaluator, Order, Reroll, UnsupportedOrder, d, multiset_function


class Battle(MultisetEvaluator):  # type: ignore[misc]
    """From the highest face down: the score, and how many more dice of the attacker's are still unpaired."""

    def initial_state(self, order: Any, *_: Any) -> tuple[int, int]:
        if order != Order.Descending:
            raise UnsupportedOrder()
        return 0, 0

    def next_state(self, state: Any, _order: Any, _face: int, mine: int, theirs: int) -> tuple[int, int]:
        score, ahead = state
        score += min(theirs, ahead) if ahead > 0 else -min(mine, -ahead)
        return score, ahead + mine - theirs

    def final_outcome(self, state: Any, *_: Any) -> bool:
        return bool(state[0] > 0)


class Squares(MultisetEvaluator):  # type: ignore[misc]
    def next_state(self, state: Any, _order: Any, _face: int, count: int) -> int:
        return int(state or 0) + (count * count if count >= 2 else 0)


class Notrump(MultisetEvaluator):  # type: ignore[misc]
    """A card is its suit and its points. The state is the points, and the length of each suit."""

    def next_state(self, state: Any, _order: Any, card: Any, count: int) -> tuple[int, ...]:
        points, *lengths = state or (0, 0, 0, 0, 0)
        lengths[card[0]] += count
        return min(points + card[1] * count, 18), *lengths

    def final_outcome(self, state: Any, *_: Any) -> bool:
        return 15 <= state[0] <= 17 and sorted(state[1:]) in ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])


@multiset_function  # type: ignore[misc]
def ranks_of_only_one(hands: Any) -> Any:
    mine, theirs = hands[0].unique(), hands[1].unique()
    return (mine - theirs).size(), (theirs - mine).size()


def ranks_only_mine() -> Any:
    sizes = ranks_of_only_one(Deck(range(1, 14), times=4).deal((5, 4)))
    return sizes.map(lambda mine, theirs: mine > theirs, star=True).probability(True)


def notrump_opening() -> Any:
    deck = Deck([(suit, max(rank - 10, 0)) for suit in range(4) for rank in range(2, 15)])
    return Notrump().evaluate(deck.deal(13)).probability(True)


def color_sources() -> Any:
    """With the model's own test of a hand."""

    def can_pay(hand: tuple[str, ...]) -> Any:
        lands = [card for card in hand if card != "spell"]
        if len(lands) < 4:
            return Reroll
        return any(all(map(str.__contains__, tapped, "WWUU")) for tapped in permutations(lands, 4))

    deck = Deck({"W": 7, "U": 6, "WU": 8, "UB": 2, "C": 3, "spell": 34})
    return deck.deal(11).expand().map(can_pay).probability(True)


QUESTIONS: dict[str, Callable[[], Any]] = {
    "color_sources": color_sources,
    "drop_both_ends": lambda: (d(20).pool(20)[2:-2].sum() >= 180).probability(True),
    "longest_straight": lambda: d(30).pool(30).largest_straight().mean(),
    "matching_sets": lambda: Squares().evaluate(d(10).pool(30)).mean(),
    "notrump_opening": notrump_opening,
    "ranks_only_mine": ranks_only_mine,
    "roll_and_keep": lambda: d(10).explode(depth=9).highest(10, 5).mean(),
    "sorted_battle": lambda: Battle().evaluate(d(6).pool(12), d(6).pool(11)).probability(True),
}

start = time.perf_counter()
answer = Fraction(QUESTIONS[sys.argv[1]]())
print(time.perf_counter() - start, answer)
