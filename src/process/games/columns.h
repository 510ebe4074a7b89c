// Finds the few variables that the best picks depend on.
#pragma once

#include "process/games/survey.h"

namespace statesum {

// The given rows, with a column for each item of a short list, tuple or dict that always has the same ones,
// and for each attribute of an instance.
std::vector<Column> split_columns(Store& store, const Decision& decision, std::span<const uint32_t> rows);

// Whether rows with equal cells have equal picks.
bool determine(const std::vector<Column>& columns, std::span<const uint32_t> picks);

// Leaves columns that determine the picks, and of which none can be spared. If all of them together do not,
// the states differ in values that have no name, and a column is added that numbers those.
void keep_needed(std::vector<Column>& columns, std::span<const uint32_t> picks, Budget& budget);

}  // namespace statesum
