#include "report/bars.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace statesum::report {
namespace {

using NumberLine = std::map<double, const Outcome*>;

std::optional<NumberLine> on_number_line(const std::vector<Outcome>& outcomes) {
  NumberLine line;
  for (const Outcome& outcome : outcomes) {
    const std::optional<Magnitude> value = Magnitude::read(outcome.outcome);
    if (!value || !value->is_finite() || std::abs(value->exponent) > 100) return std::nullopt;
    if (!line.emplace(value->in_units_of(0), &outcome).second) return std::nullopt;
  }
  return line;
}

double least_gap(const NumberLine& line) {
  double gap = HUGE_VAL;
  for (auto next = std::next(line.begin()); next != line.end(); ++next)
    gap = std::min(gap, next->first - std::prev(next)->first);
  return gap;
}

}  // namespace

bool has_bars(const Answer& answer) {
  return !answer.outcomes.empty() && answer.outcomes[0].number.kind != Number::Kind::residue;
}

std::optional<Histogram> histogram_of(const std::vector<Outcome>& outcomes, size_t most_bars) {
  const std::optional<NumberLine> line = on_number_line(outcomes);
  if (!line || line->size() < 2) return std::nullopt;

  const double first = line->begin()->first;
  const double span = line->rbegin()->first - first;
  if (span < 1e-6 * std::abs(first)) return std::nullopt;

  // With a whole number of gaps in each bar, evenly spaced outcomes show no false ripple.
  const double gap = least_gap(*line);
  Histogram histogram;
  histogram.width = gap * std::ceil((std::round(span / gap) + 1) / most_bars);
  histogram.first_center = first + (histogram.width - gap) / 2;

  std::string first_in_bar;
  for (const auto& [value, outcome] : *line) {
    const auto index = static_cast<size_t>((value - first + gap / 2) / histogram.width);
    const bool joins = index < histogram.bars.size();
    if (!joins) first_in_bar = outcome->outcome;
    histogram.bars.resize(index + 1);

    Bar& bar = histogram.bars.back();
    bar.label = joins ? fmt::format("{}..{}", first_in_bar, outcome->outcome) : first_in_bar;
    bar.height = bar.height + Magnitude::of(outcome->number);
    histogram.summed |= joins;
    histogram.whole &= outcome->outcome.find_first_of("/.") == std::string::npos;
  }
  return histogram;
}

std::vector<Bar> listed_bars(const std::vector<Outcome>& outcomes, size_t most_bars) {
  std::vector<Bar> bars;
  bars.reserve(outcomes.size());
  for (const Outcome& outcome : outcomes) bars.push_back({outcome.outcome, Magnitude::of(outcome.number)});
  if (bars.size() <= most_bars) return bars;

  std::ranges::stable_sort(bars,
                           [](const Bar& left, const Bar& right) { return right.height < left.height; });
  Bar others{fmt::format("{} others", bars.size() - most_bars + 1)};
  for (; bars.size() >= most_bars; bars.pop_back()) others.height = others.height + bars.back().height;
  bars.push_back(others);
  return bars;
}

std::vector<double> lengths_of(const std::vector<Bar>& bars) {
  Magnitude longest;
  for (const Bar& bar : bars) {
    if (bar.height.is_finite()) longest = std::max(longest, bar.height);
  }

  std::vector<double> lengths;
  lengths.reserve(bars.size());
  for (const Bar& bar : bars) {
    const double length = bar.height.in_units_of(longest.exponent) / std::max(longest.mantissa, 1.0);
    lengths.push_back(std::clamp(length, 0.0, 1.0));
  }
  return lengths;
}

}  // namespace statesum::report
