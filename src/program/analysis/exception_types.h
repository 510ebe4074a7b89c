// Python's built-in exceptions, and which is a kind of which.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "syntax/tree.h"

namespace statesum {

// By the name of an exception, that of its base.
using ExceptionBases = std::map<std::string, std::string>;

// The built-in ones, and the classes of the module that only give one of them a new name.
ExceptionBases exception_bases(const syntax::Node& module);

// The type itself, and all that descend from it.
std::vector<std::string> exceptions_under(const ExceptionBases& bases, const std::string& type);

}  // namespace statesum
