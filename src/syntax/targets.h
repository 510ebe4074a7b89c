// Checks on what an expression may be used for, once it is parsed.
#pragma once

#include "syntax/cursor.h"

namespace statesum::syntax {

// Throws unless the expression can be assigned to, or deleted. `verb` is "assign to" or "delete".
void check_target(const Node& target, std::string_view verb = "assign to");

// Throws for `*a` where it is not one of several items.
void refuse_lone_star(const Node& value);

}  // namespace statesum::syntax
