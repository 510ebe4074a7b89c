// Applies one of the machine's own operations to terms, by calling it on every combination that occurs.
#pragma once

#include <vector>

#include "lattice/terms/terms.h"

namespace statesum::lattice {

struct Applied {
  struct Fault {
    Value condition;
    Failure failure;
  };

  // Where a fault's condition holds, the value means nothing. It is unbound if every combination fails.
  Value value;
  std::vector<Fault> faults;
};

// The function gives constants, may throw a Failure, and is kept if the operands are too wide to work out.
// Throws Declined if their values are too many to tell whether it fails.
Applied apply(Terms& terms, const Function& function, const Values& operands);

// For a function that never fails, and gives booleans.
Value apply_test(Terms& terms, const Function& test, const Values& operands);

// All the values that a term has, and perhaps more. Throws Declined if they are too many.
Values possible_values(Terms& terms, Value value, int depth = 0);

// The term as a single diagram, where it is made of few.
Value compacted(Terms& terms, Value value);

}  // namespace statesum::lattice
