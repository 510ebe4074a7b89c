#pragma once

#include <statesum/statesum.h>

#include "program/model/method.h"

namespace statesum {

// Fills in the samples. It asks again with the same dice and more bits wherever bounds cannot settle a pick.
void draw_samples(Method& method, const Options& options, Budget& budget, Answer& answer);

}  // namespace statesum
