// The best picks as the public interface gives them.
#pragma once

#include <statesum/statesum.h>

#include "base/budget.h"
#include "program/model/pick_table.h"

namespace statesum {

// Fills in the answer's policy, and a section for each of its tables.
void present_policy(const std::vector<PickTable>& tables, const Options& options, Budget& budget,
                    Answer& answer);

}  // namespace statesum
