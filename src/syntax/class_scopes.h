// What a class and its methods take from the place where they stand.
#pragma once

#include "syntax/tree.h"

namespace statesum::syntax {

// Gives each class the scopes around it, and writes `super()` in a method as `super(__class__, self)`.
void resolve_class_scopes(Node& tree);

}  // namespace statesum::syntax
