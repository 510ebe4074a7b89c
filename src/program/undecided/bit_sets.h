// A small set, or a list of flags, whose bits are a table's coordinate; see coordinates.h.
//
// A set has Flavor::keys, and holds just its bits. A list holds its bits, its length, and the two values that
// a clear and a set bit stand for. Only what asks for one bit or for their number can be done with either.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

constexpr int kMostBits = 26;

enum BitSetPlace : size_t { kBitsPlace, kSizePlace, kClearPlace, kSetPlace };

// The two values of a list of flags: False and True, or 0 and 1.
std::optional<std::pair<Value, Value>> flag_values(const Object& list);

const Undecided& bit_set_kind();

}  // namespace statesum
