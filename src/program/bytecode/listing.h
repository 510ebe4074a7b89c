// Bytecode as text, for `explain --bytecode`.
#pragma once

#include <string>
#include <vector>

#include "program/bytecode/code.h"
#include "program/values/store.h"

namespace statesum {

// A table with a heading, and a row for each instruction. The first of each block says which loop it lies in.
std::vector<std::vector<std::string>> listing_of(const Code& code, const Store& store,
                                                 const std::vector<std::string>& globals);

}  // namespace statesum
