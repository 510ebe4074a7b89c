// The fast way to step a clock within bounds: plain doubles that share one wide exponent.
#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "engine/clock/pass_plan.h"
#include "numbers/wide_float.h"

namespace statesum {

// All terms are non-negative, so counting the roundings along the worst path bounds the relative error. That
// fails only if a result leaves the range of doubles, which the processor's flags report.
class ScaledDoubles {
 public:
  // How many sources are worth handing to another thread.
  static constexpr uint64_t kShare = 1 << 16;

  ScaledDoubles(const PassPlan& plan, const ClockProblem& problem);

  // The relative width that the bounds will have.
  double expected_width() const;

  // Several threads may pull different rows at once.
  void pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer);
  void inject(uint32_t row, size_t layer, const Quantity& weight);
  void collect(size_t output, uint32_t row, size_t layer);

  // False once the layers cannot be trusted.
  bool finish_pass();

  // After the last pass.
  Quantity total(size_t output);

 private:
  // The low end of the bounds, over 2^exponent. `roundings` is raised to cover their width.
  double import(const Quantity& value, int64_t exponent, double& roundings);
  void count_roundings(const ClockProblem& problem, const std::vector<double>& of_weight);
  void rescale(int shift);

  const PassPlan& plan_;
  std::vector<double> weights_;
  std::array<std::vector<double>, 2> layers_;
  int64_t exponent_ = 0;
  bool is_empty_ = true;

  std::mutex pulled_;  // guards these two while rows are pulled
  double largest_ = 0;
  bool is_sound_ = true;

  double roundings_per_pass_ = 0;
  double roundings_of_inflows_ = 0;
  double roundings_of_outputs_ = 0;
  std::vector<WideFloatArithmetic::Number> totals_;
  std::optional<Interval> error_;  // the factor that each total is off by
};

}  // namespace statesum
