// What the analyses have proved about a node of the syntax, and so about the instructions that it is compiled
// to. Whatever they have not seen has no facts.
#pragma once

#include <cstdint>

namespace statesum {

enum class Fact : uint16_t {
  never_draws = 1 << 0,
  is_pure = 1 << 1,      // it also changes nothing that was there before, and does not weigh the run
  is_harmless = 1 << 2,  // it also ends, and has no `raise`
  cannot_raise = 1 << 3,

  // Of the node's own operation, once its operands have their values.
  is_harmless_itself = 1 << 4,
  cannot_raise_itself = 1 << 5,
  runs_no_method = 1 << 6,

  is_number = 1 << 7,
  is_steady = 1 << 8,  // the innermost loop around it is a `while` that cannot change its value

  // Nothing that matters depends on this statement, so it is left where it meets an unknown value or
  // something unsupported, and with the second fact any fault.
  is_excused = 1 << 9,
  may_fail = 1 << 10,

  is_assigned_once = 1 << 11,  // of a variable

  is_no_float = 1 << 12,  // nor a Fraction: in Python too, it is an int if it is a whole number

  // Of a function: it calls itself, and a call of it is pure and neither prints nor asks.
  recurs_purely = 1 << 13,
};

using Facts = uint16_t;

constexpr bool has(Facts facts, Fact fact) {
  return (facts & static_cast<Facts>(fact)) != 0;
}

}  // namespace statesum
