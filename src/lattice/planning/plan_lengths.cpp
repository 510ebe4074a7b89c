// A plan's sums, on its own lattice or on a longer one.
#include <cmath>

#include "lattice/planning/orientation.h"
#include "lattice/planning/plan.h"
#include "lattice/planning/transfer.h"
#include "numbers/gmp_word.h"
#include "numbers/powers.h"
#include "sequence/growth.h"
#include "sweep/split/split.h"
#include "sweep/sweep.h"

namespace statesum::lattice {
namespace {

// A sweep of more rows than this would not end, however narrow.
constexpr double kMostRowsSwept = 1e10;

// With fewer states than 2 to this power, the general matrices are as quick as the split sweep.
constexpr double kBitsWorthSplitting = 12;

}  // namespace

sweep::Sums Plan::sweep(const Arithmetic& arithmetic) const {
  if (is_impossible_) return {};
  Budget& budget = terms_.store().budget();

  const bool is_linear = tally_ == sweep::Tally::ignored || tally_ == sweep::Tally::moments;
  const auto rows = static_cast<double>(problem_.extra_rows);
  const bool is_far =
      is_linear && rows > 0 &&
      (rows > kMostRowsSwept || sequence::is_far(rows, std::exp2(frontier_bits(problem_)), arithmetic));
  if (!block_ && !is_far) return sweep::solve(problem_, tally_, arithmetic, budget, method_);

  sweep::Sums sums{sequence().term(block_ ? steps_ : Integer(gmp_word(problem_.extra_rows)), arithmetic)};
  return sums.values[0].is_zero() ? sweep::Sums{} : sums;
}

Quantity Plan::scale(const Arithmetic& arithmetic) const {
  Quantity product = 1;
  for (const auto& [base, exponent] : shared_factors_) {
    product *=
        raised_to(base, block_ ? exponent + steps_ * factors_per_step_.at(base) : exponent, arithmetic);
  }
  return product;
}

sequence::Sequence& Plan::sequence() const {
  Budget& budget = terms_.store().budget();
  if (!sequence_) {
    const sweep::Block block = block_.value_or(sweep::Block{problem_.repeated_row});
    sequence_ =
        std::make_unique<sequence::Sequence>(transfer_system(problem_, block, tally_, budget), budget);
  }
  return *sequence_;
}

bool Plan::learn_to_lengthen(std::span<const Plan* const> longer) {
  std::vector<const sweep::Problem*> problems = {&problem_};
  factors_per_step_.clear();
  offset_per_step_ = longer[0]->total_.offset - total_.offset;

  for (const Plan* plan : longer) {
    const Integer steps = problems.size();
    problems.push_back(&plan->problem_);
    if (plan->tally_ != tally_ || plan->is_impossible_ != is_impossible_ || plan->total_.unit != total_.unit)
      return false;
    if (plan->total_.offset != total_.offset + steps * offset_per_step_) return false;
    if (plan->shared_factors_.size() != shared_factors_.size()) return false;

    for (const auto& [base, exponent] : shared_factors_) {
      const auto other = plan->shared_factors_.find(base);
      if (other == plan->shared_factors_.end()) return false;
      const Integer& gain = factors_per_step_.try_emplace(base, other->second - exponent).first->second;
      if (gain < 0 || other->second != exponent + steps * gain) return false;
    }
  }

  block_ = sweep::find_repeated_block(problems, terms_.store().budget());
  return block_.has_value();
}

Interval Plan::growth(double tolerance) const {
  if (is_impossible_) return {};
  Budget& budget = terms_.store().budget();

  std::optional<Interval> radius;
  if (block_->rows == 1 && tolerance >= sequence::kNarrowestInDoubles &&
      frontier_bits(problem_) > kBitsWorthSplitting) {
    sweep::Problem repeating = problem_;
    repeating.repeated_row = block_->first;
    radius = sweep::split_growth(std::move(repeating), tolerance / 2, budget);
  }

  Quantity factor = radius ? *radius : sequence::growth_of(sequence().system(), tolerance, budget);
  for (const auto& [base, exponent] : factors_per_step_)
    factor *= raised_to(base, exponent, Arithmetic::bounded(sequence::bits_for_growth(tolerance)));
  return factor.bounds();
}

}  // namespace statesum::lattice
