// Where a model's text uses a parameter.
#pragma once

#include <string>

#include "program/instance.h"

namespace statesum {

// Throws NotALength unless the parameter, and sums and multiples of it, serve only as the count of one loop.
void expect_only_counts_a_loop(const Instance& instance, const std::string& name);

// Throws NotALength if a top-level statement does more with the parameter than give it another name.
void expect_unused_at_top_level(const Instance& instance, const std::string& name);

}  // namespace statesum
