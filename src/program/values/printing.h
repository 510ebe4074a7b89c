// Values as text: for the model's own use, for answers and for messages.
#pragma once

#include <string>

#include "program/values/store.h"

namespace statesum {

// As Python's repr() and str(), but a fraction is "1/2".
std::string to_repr(const Store& store, Value value);
std::string to_str(const Store& store, Value value);

// The same for the model itself, which can tell numpy's scalars by their repr.
std::string repr_in_model(const Store& store, Value value);
std::string str_in_model(const Store& store, Value value);

// A repr that is cut short, and never fails.
std::string brief(const Store& store, Value value);

// "the list [1, 2]", "None"
std::string described(const Store& store, Value value);

}  // namespace statesum
