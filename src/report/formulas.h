// Recurrences and generating functions, as entries of the OEIS write them.
#pragma once

#include <statesum/statesum.h>

namespace statesum::report {

// "a(n) = 2*a(n-1) - a(n-3) for n > 3."
std::string recurrence_formula(const Recurrence& recurrence);

// "G.f.: (x + 2*x^2) / (1 - 2*x + x^3)."
std::string generating_function(const Recurrence& recurrence);

}  // namespace statesum::report
