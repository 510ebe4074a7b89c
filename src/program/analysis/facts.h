// The facts of a node; see bytecode/facts.h.
#pragma once

#include "program/bytecode/facts.h"
#include "syntax/tree.h"

namespace statesum {

inline bool has(const syntax::Node& node, Fact fact) {
  return has(node.facts, fact);
}

inline void establish(syntax::Node& node, Fact fact, bool holds = true) {
  if (holds) node.facts |= static_cast<uint16_t>(fact);
}

}  // namespace statesum
