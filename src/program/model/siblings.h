// Imports of the files that lie beside a model.
//
// The statements of each are put into the model's own module, before the first that imports it. Its globals
// get its name in front, so `helper.roll` is then one variable.
#pragma once

#include <functional>
#include <string>
#include "syntax/tree.h"

namespace statesum {

// Gives the file of that module, or null if there is none. It must outlive the tree.
using SiblingReader = std::function<const SourceFile*(const std::string& module)>;

// Throws a Failure for an import that this cannot stand for.
void include_siblings(syntax::Node& module, const SiblingReader& read);

}  // namespace statesum
