// The patterns of a `match` statement. Each becomes a condition that assigns by `:=`, so that the statement
// is a chain of `if`s, and nothing after the parser needs to know of it.
#pragma once

#include "syntax/cursor.h"

namespace statesum::syntax {

// A variable that no model can name, for what begins at this place.
Node hidden_variable(Span place);

// From after `case` up to the colon, with the guard. `subject` is the variable that is matched.
Node parse_case(Cursor& in, const Node& subject);

}  // namespace statesum::syntax
