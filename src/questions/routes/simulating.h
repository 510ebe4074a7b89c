// Estimates from random runs of the plain program.
#pragma once

#include "questions/routes/inquiry.h"

namespace statesum {

// For prob, mean, variance and dist.
Answer simulate(const Inquiry& inquiry, const Parameters& parameters);

}  // namespace statesum
