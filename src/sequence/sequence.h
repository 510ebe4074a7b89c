// Any term of a system, by whichever way is cheapest.
#pragma once

#include <optional>

#include "base/scoped.h"
#include "sequence/proof.h"

namespace statesum::sequence {

// Whether that many steps through that many states cost more than a recurrence does.
bool is_far(double steps, double states, const Arithmetic& arithmetic);

class Sequence : Pinned {
 public:
  Sequence(System system, Budget& budget);

  // It has been trimmed.
  const System& system() const { return system_; }

  // Terms that are asked for in ascending order cost one pass in all.
  std::vector<Quantity> term(const Integer& index, const Arithmetic& arithmetic);

  // All outputs obey one recurrence of at most this order. The weights must be exact.
  size_t order_bound() { return exact_proof().order; }

 private:
  const Proof& exact_proof();
  std::vector<Quantity> step_to(uint64_t index, const Arithmetic& arithmetic);
  std::vector<Quantity> far_term(const Integer& index, const Arithmetic& arithmetic);

  System system_;
  Budget& budget_;
  std::optional<Proof> proof_;

  std::unique_ptr<TermStepper> stepper_;
  Arithmetic stepper_arithmetic_;
  uint64_t position_ = 0;
};

}  // namespace statesum::sequence
