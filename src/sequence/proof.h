// Proves a bound on the order of a system's recurrences.
//
// With N states the bound is N, by Cayley and Hamilton. Most systems have a far lower one: if a polynomial p
// of degree d gives p(step) * start = 0, which is checked state by state, then every output obeys p.
#pragma once

#include <memory>

#include "sequence/recurrence.h"
#include "sequence/stepper.h"

namespace statesum::sequence {

struct Proof {
  size_t order = 0;

  // By output: at least twice that many terms, without the system's scale and ratio.
  std::vector<SequenceTerms> terms;

  // It stands at the last of them.
  std::unique_ptr<TermStepper> stepper;
};

// The arithmetic is exact, or modulo a prime. Throws a Failure if the work would take days.
Proof prove_order(const System& system, const Arithmetic& arithmetic, Budget& budget);

}  // namespace statesum::sequence
