#include "sequence/proof.h"

#include <algorithm>

#include <fmt/format.h>

#include "base/failure.h"
#include "base/text.h"

namespace statesum::sequence {
namespace {

// A recurrence that holds for this many more terms than it takes to fit one is worth checking.
constexpr size_t kSpareTerms = 8;

// Additions of words. This is about an hour's work.
constexpr double kMostWork = 4e12;

bool kills_start(const Annihilator& polynomial, const System& system, const Arithmetic& arithmetic,
                 Budget& budget) {
  const std::unique_ptr<TermStepper> stepper = TermStepper::make(system, arithmetic, budget);
  std::vector<Quantity> sums(system.states());

  for (size_t power = 0; power < polynomial.size(); ++power) {
    budget.progress("proving the recurrence", power, polynomial.size());
    if (power > 0) stepper->advance();
    if (polynomial[power].is_zero()) continue;
    for (uint32_t state = 0; state < sums.size(); ++state)
      sums[state] += polynomial[power] * stepper->state(state);
  }
  return std::ranges::all_of(sums, vanishes);
}

void expect_feasible(const System& system, const SequenceTerms& so_far) {
  const double words = so_far.back().is_exact() ? 1 + bit_length(so_far.back().exact()) / 128.0 : 1;
  if (system.entries_per_step() * so_far.size() * words < kMostWork) return;
  throw too_large(fmt::format("no recurrence shows in {} terms of a transfer matrix with {} states",
                              with_commas(so_far.size()), with_commas(system.states())))
      .help("make the other side smaller; `growth` works at far larger sizes");
}

}  // namespace

Proof prove_order(const System& system, const Arithmetic& arithmetic, Budget& budget) {
  Proof proof{system.states(), std::vector<SequenceTerms>(system.outputs()),
              TermStepper::make(system, arithmetic, budget)};
  SequenceTerms blends;
  size_t next_try = 2 * kSpareTerms;

  while (true) {
    budget.progress("terms", blends.size());
    const std::vector<Quantity> outputs = proof.stepper->outputs();
    for (size_t output = 0; output < outputs.size(); ++output) {
      budget.poll();  // all the lists outgrow their room in the same step
      proof.terms[output].push_back(outputs[output]);
    }
    blends.push_back(proof.stepper->blend());
    if (blends.size() >= 2 * proof.order) return proof;

    if (blends.size() == next_try) {
      expect_feasible(system, blends);
      next_try += std::max(kSpareTerms, next_try / 16);

      const std::optional<Annihilator> guess =
          least_annihilator(blends, (blends.size() - kSpareTerms) / 2, budget);
      if (guess && kills_start(*guess, system, arithmetic, budget)) {
        proof.order = guess->size() - 1;
        return proof;
      }
    }
    proof.stepper->advance();
  }
}

}  // namespace statesum::sequence
