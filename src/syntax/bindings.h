// The forms that bind names: targets and parameters.
#pragma once

#include "syntax/cursor.h"

namespace statesum::syntax {

// Throws unless the expression can be assigned to, or deleted. `verb` is "assign to" or "delete".
void check_target(const Node& target, std::string_view verb = "assign to");

// Throws for `*a` where it is not one of several items.
void refuse_lone_star(const Node& value);

// What follows a `for`, through its `in`.
Node parse_loop_target(Cursor& in);

// Through the `closer`: `)` for a function, whose parameters may be annotated, and `:` for a lambda.
Node parse_parameters(Cursor& in, std::string_view closer);

}  // namespace statesum::syntax
