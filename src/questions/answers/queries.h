#pragma once

#include <statesum/statesum.h>

#include "program/model/method.h"

namespace statesum {

std::string_view name_of(Question question);

// Whether the answers at successive lengths obey a linear recurrence.
bool has_sequence(Question question);

// Throws a Failure for options that contradict each other, or that the question has no use for.
void check_options(Question question, const Options& options);

// The sums over runs that the question needs.
Query make_query(Question question, const Options& options);

}  // namespace statesum
