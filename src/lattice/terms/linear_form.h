// A sum of terms, taken apart.
#pragma once

#include "lattice/terms/terms.h"

namespace statesum::lattice {

struct LinearForm {
  struct Part {
    Value term;
    Rational coefficient;  // not 0
  };

  Value constant = kZero;
  std::vector<Part> parts;     // the earliest first
  bool has_cancelled = false;  // the sum as it was noted reads a term that is no part
};

// Whether it is a sum, or a rational multiple of a term.
bool is_linear(const Terms& terms, Value value);

// It opens the number itself, and each linear term within it that passes the test.
LinearForm linear_form(const Terms& terms, Value number, const std::function<bool(Value)>& may_open);

}  // namespace statesum::lattice
