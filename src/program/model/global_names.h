// Renames the globals of a module, wherever its scopes let them be seen.
#pragma once

#include <functional>
#include "syntax/tree.h"

namespace statesum {

// Is given each node that names a global: a name, a function or a class, and each attribute of such a name
// before that name. It may replace the node, and gives whether it has. `function` is the innermost, or null.
using GlobalVisitor = std::function<bool(syntax::Node& node, syntax::Node* function)>;

// An import's names are left to the caller. Throws a Failure where a class hides a global that it also reads.
void for_each_global(syntax::Node& module, const GlobalVisitor& visit);

}  // namespace statesum
