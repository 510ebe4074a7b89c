#include "report/svg/bar_chart.h"

#include <fmt/format.h>

#include <algorithm>

#include "report/bars.h"
#include "report/glyphs.h"
#include "report/svg/axes.h"
#include "report/wording.h"

namespace statesum::report {
namespace {

constexpr size_t kMostUpright = 130;
constexpr size_t kMostListed = 30;

// An answer does not say whether it counts runs, but chances never add up to 2.
std::string height_name(const Histogram& histogram) {
  Magnitude sum;
  for (const Bar& bar : histogram.bars) sum = sum + bar.height;
  return sum < Magnitude::of(1.5) ? "chance" : "runs";
}

void draw_upright(Svg& svg, const Histogram& histogram) {
  const auto at = [&](double index) {
    return Magnitude::of(histogram.first_center + index * histogram.width);
  };
  std::vector<Magnitude> heights(1);
  for (const Bar& bar : histogram.bars) heights.push_back(bar.height);

  const std::vector<Magnitude> ends = {at(-0.7), at(histogram.bars.size() - 0.3)};
  const PlotFrame frame(svg, Axis::linear("outcome", ends, Axis::Ends::at_the_values, histogram.whole),
                        Axis::linear(height_name(histogram), heights, Axis::Ends::at_ticks));

  for (size_t i = 0; i < histogram.bars.size(); ++i) {
    if (histogram.bars[i].label.empty()) continue;
    const CanvasPoint top_left = frame.place(at(i - 0.42), histogram.bars[i].height);
    const CanvasPoint bottom_right = frame.place(at(i + 0.42), {});
    svg.rectangle(top_left, bottom_right.x - top_left.x, bottom_right.y - top_left.y, palette(0));
  }
}

void draw_listed(Svg& svg, std::vector<Bar> bars) {
  constexpr double kRowHeight = 20;
  constexpr double kLongestBar = 400;
  double left = 0;
  for (Bar& bar : bars) {
    bar.label = fitted(bar.label, 40);
    left = std::max(left, Svg::kMargin + Caption{bar.label}.width() + 8);
  }

  const std::vector<double> lengths = lengths_of(bars);
  for (size_t i = 0; i < bars.size(); ++i) {
    const double y = Svg::kBelowTitle + kRowHeight * (i + 0.5);
    const double length = kLongestBar * lengths[i];
    svg.text({left - 8, y}, {bars[i].label}, {.anchor = "end"});
    svg.rectangle({left, y - 7.5}, length, 15, palette(0));
    svg.text({left + length + 6, y}, {bars[i].height.rounded()}, {.size = 11, .color = kFaintInk});
  }
}

// A few outcomes that lie far apart would be thin lines on an axis, and an infinite count has no place on
// one.
bool suits_an_axis(const Histogram& histogram, size_t outcomes) {
  return (outcomes > kMostListed || (!histogram.summed && histogram.bars.size() <= 4 * outcomes)) &&
         std::ranges::all_of(histogram.bars, &Magnitude::is_finite, &Bar::height);
}

}  // namespace

std::optional<std::string> bar_chart(const Answer& answer) {
  if (!has_bars(answer)) return std::nullopt;

  Svg svg;
  std::vector<std::string> remarks;
  const std::optional<Histogram> histogram = histogram_of(answer.outcomes, kMostUpright);
  if (histogram && suits_an_axis(*histogram, answer.outcomes.size())) {
    draw_upright(svg, *histogram);
    if (histogram->summed)
      remarks.push_back(fmt::format("Each bar sums the outcomes over a width of {:.6g}.", histogram->width));
  } else {
    draw_listed(svg, listed_bars(answer.outcomes, kMostListed));
  }

  if (is_above_zero(answer.rest))
    remarks.push_back(fmt::format("Outcomes not shown: {}.", Magnitude::of(*answer.rest).rounded()));
  if (is_above_zero(answer.unfinished))
    remarks.push_back(fmt::format("Runs that never end: {}.", Magnitude::of(*answer.unfinished).rounded()));
  return std::move(svg).document(heading(answer), remarks);
}

}  // namespace statesum::report
