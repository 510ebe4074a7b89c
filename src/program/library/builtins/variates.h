// The distributions of a simulated run, in doubles. All their luck comes from `Modes::roll_uniform`.
#pragma once

#include "program/operations/runtime.h"

namespace statesum {

class Variates {
 public:
  explicit Variates(const Runtime& runtime) : runtime_(runtime) {}

  // Strictly between 0 and 1.
  double uniform() const { return runtime_.store.to_double(runtime_.mode.roll_uniform()); }

  // The standard ones: of mean 0 or of scale 1.
  double normal() const;
  double exponential() const;
  double gamma(double shape) const;
  double von_mises(double concentration) const;

  double beta(double a, double b) const;

  // Both take about log(mean) steps.
  int64_t binomial(int64_t trials, double chance) const;
  int64_t poisson(double mean) const;

 private:
  double log_of_gamma(double shape) const;

  const Runtime& runtime_;
};

}  // namespace statesum
