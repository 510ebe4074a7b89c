#include "sequence/growth.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "base/collections.h"
#include "engine/components.h"
#include "numbers/wide_float.h"

namespace statesum::sequence {
namespace {

constexpr uint32_t kOnNoCycle = ~uint32_t{0};

// The iteration only has to find a good vector. The bounds are worked out from it afterwards.
class Iteration {
 public:
  Iteration(const System& system, Budget& budget)
      : system_(system), budget_(budget), vector_(system.states(), 1) {
    keep_cycles();
    for (const Quantity& weight : system.weights) weights_.push_back(weight.bounds().high_double());
  }

  bool has_cycles() const { return count_ > 0; }

  // Gives how far apart the ratios were, in relation to their size.
  double improve() {
    const std::vector<double> next = stepped(vector_, weights_);
    std::vector<double> lowest(count_, INFINITY);
    std::vector<double> highest(count_);
    std::vector<double> sums(count_);
    std::vector<double> next_sums(count_);

    for_each_state([&](uint32_t state, uint32_t part) {
      lowest[part] = std::min(lowest[part], next[state] / vector_[state]);
      highest[part] = std::max(highest[part], next[state] / vector_[state]);
      sums[part] += vector_[state];
      next_sums[part] += next[state];
    });
    for_each_state([&](uint32_t state, uint32_t part) {
      const double mixed = next[state] / next_sums[part] + kShift * vector_[state] / sums[part];
      vector_[state] = std::isfinite(mixed) ? std::max(mixed, kSmallest) : 1;
    });
    return std::ranges::max(highest) / std::ranges::max(lowest) - 1;
  }

  Interval bounds() const {
    const auto widened = [](double value) { return Wide::from(Interval::of_double(value)); };
    const auto next = stepped(mapped(vector_, widened), mapped(system_.weights, Wide::from));
    std::vector<double> lowest(count_, INFINITY);
    std::vector<double> highest(count_);

    for_each_state([&](uint32_t state, uint32_t part) {
      budget_.poll();
      const Interval ratio = Wide::to_quantity(next[state]).bounds() / Interval::of_double(vector_[state]);
      lowest[part] = std::min(lowest[part], ratio.low_double());
      highest[part] = std::max(highest[part], ratio.high_double());
    });
    if (!std::isfinite(std::ranges::max(highest))) throw PrecisionLost{};
    return Interval::hull(Interval::of_double(std::ranges::max(lowest)),
                          Interval::of_double(std::ranges::max(highest)));
  }

 private:
  using Wide = WideFloatArithmetic;

  // The c of T + cI, as a share of the radius.
  static constexpr double kShift = 0.2;
  static constexpr double kSmallest = 1e-280;

  template <class Visit>
  void for_each_state(Visit visit) const {
    for (uint32_t state = 0; state < part_of_.size(); ++state) {
      if (part_of_[state] != kOnNoCycle) visit(state, part_of_[state]);
    }
  }

  // Leaves the entries within components, and numbers the components that have any.
  void keep_cycles() {
    budget_.reserve(45 * system_.entries_per_step(), "the transfer matrix");
    const Components components(graph_of(system_.step), budget_);
    const std::vector<NodeId> starts = layer_starts(system_.step);

    for (size_t layer = 0; layer < system_.step.size(); ++layer) {
      const Matrix& whole = system_.step[layer];
      Matrix& matrix = step_.emplace_back(Matrix{whole.sources, whole.targets});
      for (const Entry& entry : whole.entries) {
        const bool is_within =
            components.of(starts[layer] + entry.source) == components.of(starts[layer + 1] + entry.target);
        if (is_within) matrix.entries.push_back(entry);
      }
    }

    std::map<uint32_t, uint32_t> numbers;
    part_of_.assign(system_.states(), kOnNoCycle);
    for (const Entry& entry : step_[0].entries) {
      part_of_[entry.source] = numbers.try_emplace(components.of(entry.source), numbers.size()).first->second;
    }
    count_ = numbers.size();
  }

  static void add_product(double& sum, double a, double b) { sum += a * b; }
  static void add_product(Wide::Number& sum, Wide::Number a, Wide::Number b) {
    Wide::add(sum, Wide::multiply(a, b));
  }

  template <class Number>
  std::vector<Number> stepped(std::vector<Number> current, const std::vector<Number>& weights) const {
    std::vector<Number> next;
    for (const Matrix& matrix : step_) {
      budget_.poll();
      next.assign(matrix.targets, Number());
      for (const Entry& entry : matrix.entries)
        add_product(next[entry.target], current[entry.source], weights[entry.label]);
      current.swap(next);
    }

    return current;
  }

  const System& system_;
  Budget& budget_;

  Chain step_;
  std::vector<double> weights_;
  std::vector<uint32_t> part_of_;  // by state
  uint32_t count_ = 0;
  std::vector<double> vector_;
};

}  // namespace

Interval growth_of(const System& system, double tolerance, Budget& budget) {
  constexpr double kNarrowestInDoubles = 1e-13;
  constexpr double kPatientWork = 2e9;
  constexpr double kFewestSteps = 2000;
  constexpr double kMostSteps = 1e6;

  Iteration iteration(system, budget);
  if (!iteration.has_cycles()) return {};

  const double steps = std::clamp(kPatientWork / system.entries_per_step(), kFewestSteps, kMostSteps);
  for (int64_t step = 0; step < static_cast<int64_t>(steps); ++step) {
    budget.progress("steps towards the growth rate", step);
    if (iteration.improve() <= std::max(tolerance / 100, kNarrowestInDoubles)) break;
  }
  return iteration.bounds() * Interval(system.ratio);
}

}  // namespace statesum::sequence
