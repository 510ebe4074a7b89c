// Lays picks out as a short table, whose rows each hold for ranges of values.
#pragma once

#include "process/games/survey.h"
#include "program/model/pick_table.h"

namespace statesum {

// Fills in the table's columns and rows. The columns must determine the picks.
void tabulate(Store& store, const std::vector<Column>& columns, std::span<const uint32_t> picks,
              PickTable& table);

// A constant of a survey, as Python would write it. An option that goes by its place is "options[2]".
std::string written(const Store& store, Value cell);

}  // namespace statesum
