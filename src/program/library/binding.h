// Matches a call's arguments with parameters, and an attribute with its owner.
#pragma once

#include <array>

#include "program/library/library.h"
#include "program/library/program.h"

namespace statesum {

// The keywords name the last of the arguments. `bound` gets a value for each parameter, unbound if it is left
// out.
void bind_for_builtin(const Store& store, const BuiltinEntry& entry, const Values& arguments,
                      const Values& keywords, Values& bound);

// `bound` gets the first registers of the call: the arguments, then the closure's cells.
void bind_for_function(Store& store, const Code& code, const Values& closure, const Values& arguments,
                       const Values& keywords, Values& bound);

// The types in which to look for a value's methods, the nearest first.
std::array<std::string_view, 2> method_owners(const Store& store, Value value);

// `random` of `random.choice`, or `dict` of `dict.fromkeys`.
std::optional<std::string_view> as_namespace(const Store& store, const Program& program, Value value);

}  // namespace statesum
