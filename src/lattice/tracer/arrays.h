// Reads numpy's arrays, whose layout is in program/containers/arrays.h. All else about them is the prelude's.
#pragma once

#include "lattice/paths/natives.h"

namespace statesum::lattice {

// Each may throw what the methods of Operators do.
int64_t array_length(Session& session, const Path& path, Value array);

// As it is stored, and as the model gets it.
Value stored_item(Session& session, const Path& path, Value array, int64_t index);
Value array_item(Session& session, Path& path, Value array, int64_t index);

// The array's own list, or for a view a copy of its part.
Value bare_list_of(Session& session, Path& path, Value array);
Value list_of_array(Session& session, Path& path, Value array);

Value value_of_cell(Session& session, const Path& path, Value cell);
Value scalar_of_item(Session& session, Path& path, Value item, Value dtype);

}  // namespace statesum::lattice
