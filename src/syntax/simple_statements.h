// The statements that fit in one line.
#pragma once

#include "syntax/cursor.h"

namespace statesum::syntax {

// What encloses a statement decides whether it may be `return`, `break` or `continue`.
struct Surroundings {
  bool in_function = false;
  bool in_loop = false;
  int blocks = 0;
  bool in_class = false;
};

// The rest of the line: one statement, or several with semicolons.
std::vector<Node> parse_simple_statements(Cursor& in, Surroundings surroundings);

}  // namespace statesum::syntax
