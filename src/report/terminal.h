// Pictures made of characters.
#pragma once

#include <cstdint>
#include <string>

#include "statesum/statesum.h"

namespace statesum::report {

// By default a pipe or a file, which has no right edge and takes no color.
struct Screen {
  size_t width = SIZE_MAX;
  bool color = false;
};

// Empty where the answer is no distribution with several outcomes.
std::string drawn_bars(const Answer& answer, const Screen& screen);

// Each sample's outcome, draws and lattice. A lattice that is too wide is continued below.
std::string drawn_samples(const Answer& answer, const Screen& screen);

}  // namespace statesum::report
