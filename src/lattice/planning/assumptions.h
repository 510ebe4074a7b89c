// Simplifies terms for the runs that meet some conditions.
#pragma once

#include <unordered_set>

#include "lattice/terms/terms.h"

namespace statesum::lattice {

// Whatever a model does after `if ...: return False` happens only where that test failed, and so depends on
// all the cells that the test read. Among successes the test is known to have failed, and this takes it out.
class Assumptions {
 public:
  Assumptions(Terms& terms, ValueSpan conditions);

  // The same conditions, as a list in which none is a conjunction or `True`.
  const Values& conditions() const { return conditions_; }

  // Equal to the value, where the conditions hold.
  Value simplified(Value value) const;

 private:
  void assume(Value condition);
  void simplify_all();
  Value rebuilt(Value term);

  Terms& terms_;
  Values conditions_;
  std::unordered_set<uint64_t> facts_;
  Values rebuilt_;  // by term: the same with its operands simplified
};

}  // namespace statesum::lattice
