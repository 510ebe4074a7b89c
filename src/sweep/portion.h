// The part of a whole job that one sweep does, so that several sweeps fill one progress line.
#pragma once

#include "base/budget.h"

namespace statesum::sweep {

struct Portion {
  double start = 0;
  double size = 1;

  void report(Budget& budget, double rows_done, double rows) const {
    budget.progress("rows", start / size * rows + rows_done, rows / size);
  }
};

}  // namespace statesum::sweep
