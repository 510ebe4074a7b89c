// The runs of a traced model that a sum is over, and what it asks about them.
#pragma once

#include "lattice/planning/assumptions.h"
#include "lattice/terms/trace.h"
#include "program/operations/draw.h"

namespace statesum::lattice {

// The runs that meet some conditions, and what each weighs.
class Runs {
 public:
  // Without a measure it only matters whether there are any.
  Runs(Trace& owner, std::span<const Trace::Condition> conditions, std::optional<Measure> wanted);

  // All the runs, by the chances of their draws alone.
  explicit Runs(Trace& owner);

  Trace& trace;
  Gates& gates;
  const std::optional<Measure> measure;
  const Assumptions assumptions;

  // Whether a draw that nothing reads still multiplies the sum.
  bool counts_draws() const { return measure && measure != Measure::chance; }

  // Without those of the draws.
  const Values& weights() const { return weights_; }

  // Null for a card, and for an unknown that stands for a pool.
  const Trace::Unknown* draw_of(Value unknown) const;

  // Of the unknown's value, given earlier ones. It is 1 for one that is no draw.
  Value weight_of(Value unknown);

 private:
  void add_weight(Value factor);

  Values weights_;
};

// Terms that a sum is asked about.
struct Asked {
  Values amounts;  // they add up to the tally
  Values watched;
  Value kept;  // its values are told apart, if it is bound
};

}  // namespace statesum::lattice
