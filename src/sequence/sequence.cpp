#include "sequence/sequence.h"

#include <fmt/format.h>

#include "base/failure.h"
#include "base/text.h"
#include "numbers/gmp_word.h"
#include "numbers/powers.h"
#include "sequence/far_terms.h"

namespace statesum::sequence {
namespace {

// Squaring takes a second with the first number of states, and minutes with the second.
constexpr uint32_t kFewStates = 32;
constexpr uint32_t kMostStatesSquared = 300;

// The blend of the states loses their recurrence with a chance of about one in the modulus.
bool has_own_proof(const Arithmetic& arithmetic) {
  constexpr uint64_t kSmallestPrime = 1 << 16;
  return arithmetic.is_modular() && arithmetic.modulus > kSmallestPrime && is_prime(arithmetic.modulus);
}

}  // namespace

// A proof takes up to three steps for each state. In whole numbers, each of those costs in proportion to the
// states.
bool is_far(double steps, double states, const Arithmetic& arithmetic) {
  if (steps < 20 * states + 500) return false;
  if (arithmetic.is_exact()) return true;
  return steps > 1e5 && (has_own_proof(arithmetic) || steps > states * states);
}

Sequence::Sequence(System system, Budget& budget) : system_(std::move(system)), budget_(budget) {
  trim(system_, budget);
}

const Proof& Sequence::exact_proof() {
  if (proof_) return *proof_;
  proof_ = prove_order(system_, Arithmetic::exact(), budget_);
  stepper_ = std::move(proof_->stepper);
  stepper_arithmetic_ = Arithmetic::exact();
  position_ = proof_->terms[0].size() - 1;
  return *proof_;
}

std::vector<Quantity> Sequence::term(const Integer& index, const Arithmetic& arithmetic) {
  if (system_.states() == 0) return std::vector<Quantity>(system_.outputs());
  const bool goes_on = stepper_ && arithmetic == stepper_arithmetic_ && index >= gmp_word(position_);

  std::vector<Quantity> outputs;
  if (proof_ && index < proof_->terms[0].size()) {
    for (const SequenceTerms& terms : proof_->terms) outputs.push_back(terms[index.get_ui()]);
  } else if (is_far(Integer(goes_on ? index - gmp_word(position_) : index).get_d(), system_.states(),
                    arithmetic)) {
    return far_term(index, arithmetic);
  } else {
    if (!goes_on) stepper_.reset();
    outputs = step_to(index.get_ui(), arithmetic);
  }

  const Quantity scale = system_.scale * raised_to(system_.ratio, index, arithmetic);
  for (Quantity& output : outputs) output *= scale;
  return outputs;
}

std::vector<Quantity> Sequence::step_to(uint64_t index, const Arithmetic& arithmetic) {
  if (!stepper_) {
    stepper_ = TermStepper::make(system_, arithmetic, budget_);
    stepper_arithmetic_ = arithmetic;
    position_ = 0;
  }
  for (; position_ < index; ++position_) {
    budget_.progress("steps", position_, index);
    stepper_->advance();
  }
  return stepper_->outputs();
}

std::vector<Quantity> Sequence::far_term(const Integer& index, const Arithmetic& arithmetic) {
  if (has_own_proof(arithmetic)) {
    return term_by_recurrence(system_, prove_order(system_, arithmetic, budget_), index, arithmetic, budget_);
  }
  if (!arithmetic.is_bounded()) return term_by_recurrence(system_, exact_proof(), index, arithmetic, budget_);

  if (!system_.has_reals() && system_.states() > kFewStates) {
    try {
      return term_by_recurrence(system_, exact_proof(), index, arithmetic, budget_);
    } catch (const PrecisionLost&) {
      if (system_.states() > kMostStatesSquared) throw;
    }
  }
  if (system_.states() > kMostStatesSquared) {
    throw too_large(fmt::format("with real weights, a huge length needs at most {} states, and this has {}",
                                kMostStatesSquared, with_commas(system_.states())));
  }
  return term_by_squaring(system_, index, arithmetic, budget_);
}

}  // namespace statesum::sequence
