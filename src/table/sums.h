// The numbers of a table's output rows, in any arithmetic.
#pragma once

#include "numbers/arithmetic.h"
#include "table/schedule.h"

namespace statesum::table {

// By output, from its lowest point on. One that no run reaches is an exact 0, unless it is a residue.
using Outputs = std::vector<std::vector<Quantity>>;

// Throws NoInverse and PrecisionLost.
Outputs sum(const Schedule& schedule, const Arithmetic& arithmetic, Budget& budget);

// The same, in which no residue stands for a number that no run reaches.
Outputs sum_with_true_zeros(const Schedule& schedule, const Arithmetic& arithmetic, Budget& budget);

// A rough number of bits for the longest fraction on the way, or 0 if all are whole.
double denominator_bits(const Schedule& schedule);

}  // namespace statesum::table
