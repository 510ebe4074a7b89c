#include "engine/clock/scaled_doubles.h"

#include <cmath>
#include <ranges>

#include "base/platform/float_flags.h"
#include "engine/clock/row_kernels.h"

namespace statesum {
namespace {

constexpr int kDoubleBits = 53;
constexpr FloatFlags kRangeFlags = FloatFlags::out_of_range_or_invalid;

// The largest entry is kept near 2^kHome, which leaves 1,700 binary places for the others below it.
constexpr int kHome = 768;
constexpr int kDrift = 64;

}  // namespace

ScaledDoubles::ScaledDoubles(const PassPlan& plan, const ClockProblem& problem)
    : plan_(plan), weights_(problem.weights.size()), totals_(problem.outputs.size()) {
  for (std::vector<double>& layer : layers_) layer.resize(plan.rows.size());

  std::vector<double> of_weight(weights_.size());
  for (const PassPlan::Term& term : plan.terms) {
    if (weights_[term.label] == 0)
      weights_[term.label] = import(problem.weights[term.label], 0, of_weight[term.label]);
  }
  count_roundings(problem, of_weight);
  clear_flags(kRangeFlags);
}

double ScaledDoubles::import(const Quantity& value, int64_t exponent, double& roundings) {
  const Interval bounds = (value.bounds() * Interval::of_double(1, -exponent)).with_bits(kDoubleBits);
  const double low = bounds.low_double();
  is_sound_ &= std::isnormal(low) && std::isnormal(bounds.high_double());
  roundings = std::max(roundings, std::ceil(std::ldexp(bounds.relative_width(), kDoubleBits)));
  return is_sound_ ? low : 1;
}

// Within a pass, counted from the heads.
void ScaledDoubles::count_roundings(const ClockProblem& problem, const std::vector<double>& of_weight) {
  std::vector<double> of_row(plan_.rows.size());
  const auto count = [&](uint32_t row) {
    const uint32_t* source = plan_.sources.data() + plan_.rows[row].first_source;
    const uint32_t first = plan_.rows[row].first_term;
    const uint32_t last = plan_.rows[row + 1].first_term;
    double worst = 0;
    for (uint32_t term = first; term < last; ++term) {
      const auto [label, sources] = plan_.terms[term];
      for (uint32_t i = 0; i < sources; ++i)
        worst = std::max(worst, of_row[*source++] + sources + of_weight[label]);
    }
    return worst + (last - first);
  };

  // The heads read the rows between them, so those are counted first.
  for (const PassPlan::Block& block : std::views::join(plan_.phases)) {
    for (uint32_t row = block.begin; !block.is_heads && row < block.end; ++row) of_row[row] = count(row);
  }

  for (const PassPlan::Block& block : std::views::join(plan_.phases)) {
    for (uint32_t row = block.begin; block.is_heads && row < block.end; ++row)
      roundings_per_pass_ = std::max(roundings_per_pass_, count(row));
  }

  for (const NodeId output : problem.outputs) {
    if (plan_.row_of[output] != PassPlan::kNoRow)
      roundings_of_outputs_ = std::max(roundings_of_outputs_, of_row[plan_.row_of[output]]);
  }
}

double ScaledDoubles::expected_width() const {
  const auto passes = static_cast<double>(plan_.busy_passes());
  return std::ldexp(roundings_per_pass_ * passes + roundings_of_outputs_, 1 - kDoubleBits);
}

// Each thread has flags of its own. Another thread's may be left from other work, and the stepping thread's
// are read after each of its own operations, so they can be cleared here.
void ScaledDoubles::pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer) {
  if (is_raised(kRangeFlags)) clear_flags(kRangeFlags);
  const RowWork work = {plan_, weights_.data(), layers_[from_layer].data(), layers_[to_layer].data()};
  const double largest = pull_rows(work, begin, end);

  const std::scoped_lock lock(pulled_);
  largest_ = std::max(largest_, largest);
  is_sound_ &= !is_raised(kRangeFlags);
}

void ScaledDoubles::inject(uint32_t row, size_t layer, const Quantity& weight) {
  if (std::exchange(is_empty_, false)) {
    const Dyadic size = weight.bounds().high_dyadic();
    is_sound_ &= bit_length(size.exponent) < 60;
    exponent_ =
        is_sound_ ? size.exponent.get_si() + static_cast<int64_t>(bit_length(size.mantissa)) - kHome : 0;
  }

  // Converting may raise flags of its own.
  double roundings = 0;
  const double value = import(weight, exponent_, roundings);
  clear_flags(kRangeFlags);

  roundings_of_inflows_ = std::max(roundings_of_inflows_, roundings) + 1;
  layers_[layer][row] += value;
  largest_ = std::max(largest_, layers_[layer][row]);
  is_sound_ &= std::isfinite(layers_[layer][row]);
}

void ScaledDoubles::collect(size_t output, uint32_t row, size_t layer) {
  const double value = layers_[layer][row];
  if (value == 0 || !std::isfinite(value)) return;

  // A conversion straight to 64 unsigned bits may raise the flag for an invalid operation.
  int exponent = 0;
  const auto half = static_cast<int64_t>(std::ldexp(std::frexp(value, &exponent), 63));
  const uint64_t mantissa = static_cast<uint64_t>(half) << 1;
  WideFloatArithmetic::add(totals_[output], {mantissa, exponent_ + exponent - 64});
}

bool ScaledDoubles::finish_pass() {
  const double largest = std::exchange(largest_, 0);
  if (std::isnormal(largest) && std::abs(std::ilogb(largest) - kHome) > kDrift)
    rescale(kHome - std::ilogb(largest));
  is_sound_ &= !is_raised(kRangeFlags);
  return is_sound_;
}

void ScaledDoubles::rescale(int shift) {
  const double factor = std::ldexp(1.0, shift);
  for (std::vector<double>& layer : layers_) {
    for (double& value : layer) value *= factor;
  }
  exponent_ -= shift;
}

Quantity ScaledDoubles::total(size_t output) {
  if (!error_) {
    const auto passes = static_cast<double>(plan_.busy_passes());
    const double roundings = roundings_of_inflows_ + roundings_per_pass_ * passes + roundings_of_outputs_;
    error_ = widen_by_roundings(Interval(1), roundings + 1, kDoubleBits);
  }
  return WideFloatArithmetic::to_quantity(totals_[output]).bounds() * *error_;
}

}  // namespace statesum
