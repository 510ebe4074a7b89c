// A wide draw of integers whose digits are read, as in `str(randint(1, 10**18))`.
//
// What is left to draw is always uniform on an interval, from whichever end the digits are taken. So a state
// holds that interval, and since it soon spans all the endings of some length, few intervals ever occur.
//
//   str(x), bin(x)      draw the length, and give a text whose digits are drawn from the left when read
//   x % m, x // m       draw the remainder, and leave x as remainder + m * (what is left)
//   x < number          draws the side
//
// Both are guesses, by the place that draws: that a text is read from left to right, but for the last few
// digits, and that the number has no other use while much is left of it.
//
// Three objects have Type::numeral:
//   Flavor::interval    the *rest*, which the others share, with the place as its tag
//   Flavor::plain       a number: offset + scale * rest
//   Flavor::text        a fixed prefix, then the digits from one place down to another
#pragma once

#include "program/operations/builtin.h"

namespace statesum {

// For a draw of that many integers in a row, at the running site.
bool suits_numeral(const Runtime& runtime, Value count);

// It multiplies the run's weight as a shuffle does. Gives the number, or kDraws before the first state.
Value draw_numeral(Runtime& runtime, Value first, Value count);

inline bool is_numeral_text(const Store& store, Value value) {
  return value.is(Type::numeral) && store.object(value).flavor == Flavor::text;
}

// What prelude/digits.py needs.
Builtins numeral_builtins();

const Undecided& numeral_kind();

}  // namespace statesum
