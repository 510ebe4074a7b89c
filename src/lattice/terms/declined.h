#pragma once

#include <string>

#include "base/source.h"

namespace statesum::lattice {

// The model cannot be swept, at least not in the way that was tried. The machine then draws every cell.
struct Declined {
  std::string reason;
  Span span;  // the line in the way, where there is one
};

}  // namespace statesum::lattice
