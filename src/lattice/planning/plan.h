// One sweep over a traced model: its rules, and how to read what it gives.
#pragma once

#include <unordered_map>
#include <vector>

#include "lattice/planning/assumptions.h"
#include "lattice/planning/readout.h"
#include "lattice/terms/trace.h"
#include "numbers/arithmetic.h"
#include "numbers/lottery.h"
#include "program/operations/draw.h"
#include "sequence/sequence.h"
#include "sweep/general/repetition.h"
#include "sweep/sweep.h"

namespace statesum::lattice {

struct WeighedOutcome {
  Value outcome;
  Quantity weight;
};

// Every method may throw Declined. One of the `ask` methods is called, once, before the problem is used.
class Plan {
 public:
  // Sums over the runs that meet the conditions. Without a measure it only finds out whether there are any.
  Plan(Trace& trace, std::span<const Trace::Condition> conditions, std::optional<Measure> measure);

  // The weight of each value. It works for any value that is a function of a few totals.
  void ask_distribution(Value value);

  // The moments or the extreme of a number, at the cost of a few plain sweeps. It does nothing, and gives
  // false, unless the number is a total and all else is local.
  bool ask_total(Value number, sweep::Tally tally);

  void prefer(sweep::SweepKind method) { method_ = method; }

  const sweep::Problem& problem() const { return problem_; }
  sweep::Tally tally() const { return tally_; }
  bool has_wide_conditions() const { return !wide_conditions_.empty(); }
  const Total& total() const { return total_; }
  Rational offset() const { return total_.offset + offset_per_step_ * steps_; }

  // Whether some weight is a real, so that the sums come only as bounds.
  bool has_reals() const { return has_reals_; }

  // The sweep's sums. They lack the factor `scale`, which all runs share.
  sweep::Sums sweep(const Arithmetic& arithmetic) const;
  Quantity scale(const Arithmetic& arithmetic) const;

  // From the sums, after `ask_distribution`. Equal values are not merged, and all have some run.
  std::vector<WeighedOutcome> distribution(const sweep::Sums& sums) const;

  // After `ask_distribution`: the weight of the runs in which each cell makes each choice, without `scale`.
  std::vector<std::vector<Quantity>> weigh_choices(const Arithmetic& arithmetic) const;

  // After `ask_distribution`: for each of the dice, the choice of each cell in a run that is drawn by weight.
  std::vector<std::vector<uint32_t>> sample_choices(std::span<Dice> dice, const Arithmetic& arithmetic) const;

  // The other plans are for the same model, each on a lattice that is longer by one equal step. If they
  // differ only in how often some rows are repeated, this learns to answer for any number of such steps.
  bool learn_to_lengthen(std::span<const Plan* const> longer);
  void lengthen(const Integer& steps) { steps_ = steps; }

  // After `learn_to_lengthen`: the sums by the number of steps, and the factor by which they grow in one.
  sequence::Sequence& sequence() const;
  Interval growth(double tolerance) const;

 private:
  using Powers = std::unordered_map<Quantity, Integer, QuantityHash>;  // exponents, by base

  void add_condition(Value condition);
  bool add_connection_rule(Value condition);
  void add_weight(Value factor, bool repeated);
  bool add_exponential(Value factor, bool repeated);
  void add_local_weight(Diagram diagram, const std::function<Quantity(Value)>& weight_of);
  void add_constant_weight(const Quantity& weight, uint64_t copies);
  Quantity measured(Value weight) const;

  bool is_kept(uint64_t tally) const;
  Quantity weight_at(uint64_t tally) const;
  std::vector<Quantity> weights_by_tally() const;
  void finish();

  Trace& trace_;
  Terms& terms_;
  Measure measure_;
  Assumptions assumptions_;
  Factors factors_;
  Readout readout_;

  Values wide_conditions_;
  Values wide_weights_;
  Powers shared_factors_;
  bool has_reals_ = false;
  bool is_impossible_ = false;

  Value value_;
  Total total_;
  sweep::Tally tally_ = sweep::Tally::ignored;
  sweep::Problem problem_;
  sweep::SweepKind method_ = sweep::SweepKind::automatic;

  std::optional<sweep::Block> block_;
  Integer steps_;
  Powers factors_per_step_;
  Rational offset_per_step_;
  mutable std::unique_ptr<sequence::Sequence> sequence_;
};

}  // namespace statesum::lattice
