// Goes through a system's terms one at a time.
#pragma once

#include <memory>

#include "numbers/arithmetic.h"
#include "sequence/system.h"

namespace statesum::sequence {

// Its numbers lack the system's scale and ratio.
class TermStepper {
 public:
  // It begins at term 0. The system must outlive it.
  static std::unique_ptr<TermStepper> make(const System& system, const Arithmetic& arithmetic,
                                           Budget& budget);
  virtual ~TermStepper() = default;

  virtual void advance() = 0;
  virtual std::vector<Quantity> outputs() = 0;

  virtual Quantity state(uint32_t index) const = 0;

  // A sum of all the states with fixed pseudo-random factors. Its recurrence is nearly always theirs.
  virtual Quantity blend() = 0;
};

}  // namespace statesum::sequence
