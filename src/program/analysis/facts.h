// What the analyses tell the compiler about a node. A node that they have not seen has no facts.
#pragma once

#include "syntax/tree.h"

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
  is_steady = 1 << 8,  // it stands in the test of a `while` loop that cannot change its value

  // Nothing that matters depends on this statement, so it is left where it meets an unknown value or
  // something unsupported, and with the second fact any fault.
  is_excused = 1 << 9,
  may_fail = 1 << 10,
};

inline bool has(const syntax::Node& node, Fact fact) {
  return (node.facts & static_cast<uint16_t>(fact)) != 0;
}

inline void establish(syntax::Node& node, Fact fact, bool holds = true) {
  if (holds) node.facts |= static_cast<uint16_t>(fact);
}

}  // namespace statesum
