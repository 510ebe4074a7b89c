// Whether two answers to one question agree.
#pragma once

#include <statesum/statesum.h>

#include "base/failure.h"
#include "numbers/interval.h"

namespace statesum {

// Both throw a `mismatch` on a difference. `route` completes "... and 5 by".
void expect_same(const Answer& first, const Answer& second, std::string_view route);
void expect_same(const std::string& what, const Number& first, const Number& second, std::string_view route);

bool is_all_exact(const Answer& answer);

// Of a finite number that is exact or comes as bounds.
Interval bounds_of(const Number& number);

// The same text for equal outcomes. They merge, and which of them names the lot depends on the route.
std::string outcome_key(std::string_view outcome);

// For messages. There may be no number.
std::string written(const Number* number);
Failure mismatch(const std::string& difference);

}  // namespace statesum
