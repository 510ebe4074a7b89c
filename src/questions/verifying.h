// A second opinion on an answer.
#pragma once

#include "questions/inquiry.h"

namespace statesum {

// Solves again by another route, and adds a note that says which. Throws a Failure on a difference.
void verify(const Inquiry& inquiry, const Parameters& parameters, Answer& answer);

// The options for that route: an exact answer is checked modulo a prime that no solver uses.
Options second_options(const Options& options, const Answer& answer);

// The part of `verify` that comes after solving. The second answer was found by `route`, with those options.
void expect_agreement(Answer& answer, const Answer& second, const Options& options, const std::string& route);

}  // namespace statesum
