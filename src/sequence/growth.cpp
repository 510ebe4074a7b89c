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

  // Goes on past the precision of a double. The vector is held in long floats, and each round works out its
  // residual in those. The correction to it is small, so that doubles can find it.
  Interval refined_bounds(double tolerance, int64_t most_steps) {
    const int bits = bits_for_growth(tolerance);
    budget_.reserve(kBytesPerLongState * static_cast<double>(vector_.size()), "a vector of long floats");
    const auto weights = mapped(system_.weights, [&](const Quantity& weight) { return weight.bounds(bits); });
    auto vector = mapped(vector_, [&](double value) { return Interval::of_double(value).with_bits(bits); });

    for (double width = INFINITY;;) {
      const std::vector<Interval> next = stepped(vector, weights);
      const std::vector<Interval> radii = radii_of(vector, next);
      Interval radius = largest_of(radii);
      const double before = std::exchange(width, radius.relative_width());
      if (width <= tolerance / 100 || !(width < before / 2)) return radius;
      correct(vector, next, radii, most_steps);
    }
  }

 private:
  using Wide = WideFloatArithmetic;

  // The c of T + cI, as a share of the radius.
  static constexpr double kShift = 0.2;
  static constexpr double kSmallest = 1e-280;

  static constexpr double kBytesPerLongState = 400;

  // By component.
  std::vector<Interval> radii_of(const std::vector<Interval>& vector,
                                 const std::vector<Interval>& next) const {
    std::vector<Interval> radii(count_);
    for_each_state([&](uint32_t state, uint32_t part) {
      budget_.poll();
      const Interval ratio = next[state] / vector[state];
      radii[part] = radii[part].is_zero() ? ratio : Interval::hull(radii[part], ratio);
    });
    return radii;
  }

  // For any r, the step v -> (T v + c r v) / ((1 + c) r) turns v towards the leading vector. It is linear, so
  // on v + d it is d -> (T v - r v + T d + c r d) / ((1 + c) r), in which all the numbers are small.
  void correct(std::vector<Interval>& vector, const std::vector<Interval>& next,
               const std::vector<Interval>& radii, int64_t most_steps) const {
    const auto lows = mapped(radii, &Interval::low);
    const auto rough = mapped(radii, &Interval::low_double);
    const auto units =
        mapped(radii, [](const Interval& radius) { return (radius.high() - radius.low()).high(); });
    std::vector<double> residual(vector.size());
    for_each_state([&](uint32_t state, uint32_t part) {
      if (!units[part].is_zero())
        residual[state] = ((next[state] - lows[part] * vector[state]) / units[part]).low_double();
    });

    std::vector<double> correction(vector.size());
    for (int64_t step = 0; step < most_steps; ++step) {
      budget_.progress("steps towards the growth rate", step);
      if (improve_correction(correction, residual, rough) < kNarrowestInDoubles) break;
    }
    for_each_state([&](uint32_t state, uint32_t part) {
      const Interval better = (vector[state] + units[part] * Interval::of_double(correction[state])).low();
      if (better.sign() == 1) vector[state] = better;
    });
  }

  // What lies along the vector itself only scales it, and is taken out. Gives the largest relative change.
  double improve_correction(std::vector<double>& correction, const std::vector<double>& residual,
                            const std::vector<double>& radii) const {
    std::vector<double> next = stepped(correction, weights_);
    std::vector<double> sums(count_);
    std::vector<double> next_sums(count_);
    for_each_state([&](uint32_t state, uint32_t part) {
      next[state] =
          ((residual[state] + next[state]) / radii[part] + kShift * correction[state]) / (1 + kShift);
      sums[part] += vector_[state];
      next_sums[part] += next[state];
    });

    double change = 0;
    for_each_state([&](uint32_t state, uint32_t part) {
      const double value = next[state] - next_sums[part] / sums[part] * vector_[state];
      if (!std::isfinite(value)) return;
      change = std::max(change, radii[part] * std::abs(value - correction[state]) / vector_[state]);
      correction[state] = value;
    });
    return change;
  }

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
  static void add_product(Interval& sum, const Interval& a, const Interval& b) { sum = sum + a * b; }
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

int bits_for_growth(double tolerance) {
  return Interval::kDefaultBits + std::max(0, -std::ilogb(tolerance));
}

Interval largest_of(std::span<const Interval> numbers) {
  const auto larger = [](const Interval& a, const Interval& b) { return (a - b).sign() == 1 ? a : b; };
  Interval largest;
  for (const Interval& each : numbers)
    largest = Interval::hull(larger(largest.low(), each.low()), larger(largest.high(), each.high()));
  return largest;
}

Interval growth_of(const System& system, double tolerance, Budget& budget) {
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
  const Interval radius = tolerance < kNarrowestInDoubles
                              ? iteration.refined_bounds(tolerance, static_cast<int64_t>(steps))
                              : iteration.bounds();
  return radius * Interval(system.ratio, bits_for_growth(tolerance));
}

}  // namespace statesum::sequence
