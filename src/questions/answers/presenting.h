// Results as the public interface gives them.
#pragma once

#include <statesum/statesum.h>

#include "questions/answers/results.h"

namespace statesum {

// Whether all bounds are as narrow as the options ask.
bool is_within_tolerance(const Results& results, const Options& options, bool is_endless);

// Both write numbers in the arithmetic that the options ask for.
Number as_number(const Quantity& number, const Options& options, Budget& budget);
void present(const Results& results, const Options& options, Budget& budget, Answer& answer);

}  // namespace statesum
