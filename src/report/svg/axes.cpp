#include "report/svg/axes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace statesum::report {
namespace {

constexpr double kBottom = Svg::kBelowTitle + PlotFrame::kHeight;

// Keeps a value that rounding moved just past a tick from adding another.
constexpr long double kSlack = 1e-6;

// 1, 2 or 5 times a power of ten.
long double tick_step(long double span) {
  constexpr int kMostSteps = 8;
  const long double power = std::pow(10.0L, std::floor(std::log10(span / kMostSteps)));
  for (const int factor : {1, 2, 5}) {
    if (span <= kMostSteps * factor * power * (1 + kSlack)) return factor * power;
  }
  return 10 * power;
}

std::vector<long double> multiples_within(long double low, long double high, long double step) {
  const long double first = std::ceil(low / step - kSlack);
  std::vector<long double> multiples(static_cast<size_t>(std::floor(high / step + kSlack) - first + 1));
  for (size_t i = 0; i < multiples.size(); ++i) multiples[i] = (first + i) * step;
  return multiples;
}

std::vector<long double> sorted_logs(const std::vector<Magnitude>& values) {
  std::vector<long double> logs;
  for (const Magnitude& value : values) {
    if (value.is_finite() && value.mantissa != 0) logs.push_back(value.log10_of_size());
  }
  std::ranges::sort(logs);
  return logs;
}

std::string with_true_minus(long double value, int decimals) {
  return fmt::format("{}{:.{}f}", value < 0 ? "−" : "", std::abs(value), decimals);
}

}  // namespace

Axis Axis::linear(std::string name, const std::vector<Magnitude>& values, Ends ends, bool whole) {
  Axis axis;
  const std::vector<long double> logs = sorted_logs(values);
  if (!logs.empty() && (logs.back() >= 7 || logs.back() < -3)) axis.power_ = std::floor(logs.back());
  axis.name_ = axis.power_ == 0 ? Caption{std::move(name)}
                                : Caption{name + ", in units of 10", with_true_minus(axis.power_, 0)};

  std::vector<long double> coordinates;
  for (const Magnitude& value : values) {
    if (value.is_finite()) coordinates.push_back(axis.coordinate(value));
  }
  if (!coordinates.empty()) {
    axis.low_ = std::ranges::min(coordinates);
    axis.high_ = std::ranges::max(coordinates);
  }
  if (axis.high_ - axis.low_ <= 1e-9 * std::abs(axis.high_)) {
    const long double room = axis.high_ == 0 ? 1 : std::abs(axis.high_) / 2;
    axis.low_ -= room;
    axis.high_ += room;
  }

  const long double step =
      std::max(tick_step(axis.high_ - axis.low_), whole && axis.power_ == 0 ? 1.0L : 0.0L);
  if (ends == Ends::at_ticks) {
    axis.low_ = step * std::floor(axis.low_ / step + kSlack);
    axis.high_ = step * std::ceil(axis.high_ / step - kSlack);
  }
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - kSlack)));
  for (const long double tick : multiples_within(axis.low_, axis.high_, step))
    axis.add_tick(tick, {with_true_minus(tick, decimals)});
  return axis;
}

Axis Axis::suited_to(std::string name, const std::vector<Magnitude>& values) {
  const std::vector<long double> logs = sorted_logs(values);
  if (!logs.empty() && logs.back() - logs.front() > 3 && logs.back() - logs[(logs.size() - 1) / 2] > 1.3)
    return logarithmic(std::move(name), values, logs.front(), logs.back());
  return linear(std::move(name), values, Ends::at_ticks);
}

Axis Axis::logarithmic(std::string name, const std::vector<Magnitude>& values, long double least_log,
                       long double greatest_log) {
  const bool has_both_signs = std::ranges::min(values, {}, &Magnitude::mantissa).mantissa < 0 &&
                              std::ranges::max(values, {}, &Magnitude::mantissa).mantissa > 0;
  const long double step = std::max(1.0L, tick_step((greatest_log - least_log) * (has_both_signs ? 2 : 1)));

  Axis axis;
  axis.name_ = {std::move(name) + " (log scale)"};
  axis.logarithmic_ = true;
  axis.power_ = step * (std::floor(least_log / step + kSlack) - 1);
  axis.low_ = HUGE_VALL;
  axis.high_ = -HUGE_VALL;
  for (const Magnitude& value : values) {
    if (!value.is_finite()) continue;
    axis.low_ = std::min(axis.low_, step * std::floor(axis.coordinate(value) / step + kSlack));
    axis.high_ = std::max(axis.high_, step * std::ceil(axis.coordinate(value) / step - kSlack));
  }

  for (const long double tick : multiples_within(axis.low_, axis.high_, step)) {
    const std::string power = with_true_minus(axis.power_ + std::abs(tick), 0);
    axis.add_tick(tick, tick == 0 ? Caption{"0"} : Caption{tick < 0 ? "−10" : "10", power});
  }
  return axis;
}

double Axis::share(const Magnitude& value) const {
  return static_cast<double>(std::clamp((coordinate(value) - low_) / (high_ - low_), 0.0L, 1.0L));
}

long double Axis::coordinate(const Magnitude& value) const {
  if (!logarithmic_) return value.in_units_of(power_);
  if (value.mantissa == 0) return 0;
  return (value.mantissa < 0 ? -1 : 1) * std::max(value.log10_of_size() - power_, 0.0L);
}

void Axis::add_tick(long double coordinate, Caption label) {
  ticks_.push_back({static_cast<double>((coordinate - low_) / (high_ - low_)), std::move(label)});
}

PlotFrame::PlotFrame(Svg& svg, Axis across, Axis up) : across_(std::move(across)), up_(std::move(up)) {
  for (const Axis::Tick& tick : up_.ticks()) left_ = std::max(left_, tick.label.width());
  left_ += Svg::kMargin + 30;

  for (const Axis::Tick& tick : up_.ticks()) {
    const double y = kBottom - kHeight * tick.share;
    svg.line({{left_, y}, {right(), y}}, kRule, 1);
    svg.text({left_ - 8, y}, tick.label, {.anchor = "end"});
  }
  for (const Axis::Tick& tick : across_.ticks()) {
    const double x = left_ + kWidth * tick.share;
    svg.line({{x, kBottom}, {x, kBottom + 4}}, kInk, 1);
    svg.text({x, kBottom + 15}, tick.label, {.anchor = "middle"});
  }

  svg.line({{left_, Svg::kBelowTitle}, {left_, kBottom}, {right(), kBottom}}, kInk, 1);
  svg.text({left_ + kWidth / 2, kBottom + 36}, across_.name(), {.anchor = "middle"});
  svg.text({Svg::kMargin + 6, kBottom - kHeight / 2}, up_.name(), {.anchor = "middle", .upwards = true});
}

CanvasPoint PlotFrame::place(const Magnitude& x, const Magnitude& y) const {
  return {left_ + kWidth * across_.share(x), kBottom - kHeight * up_.share(y)};
}

}  // namespace statesum::report
