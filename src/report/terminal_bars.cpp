#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/bars.h"
#include "report/glyphs.h"
#include "report/terminal.h"

namespace statesum::report {
namespace {

constexpr size_t kMostBars = 40;
constexpr size_t kLongestBar = 60;

std::vector<Bar> bars_of(const std::vector<Outcome>& outcomes) {
  if (outcomes.size() > kMostBars) {
    if (std::optional<Histogram> histogram = histogram_of(outcomes, kMostBars))
      return std::move(histogram->bars);
  }
  return listed_bars(outcomes, kMostBars);
}

std::string blocks(double columns) {
  constexpr auto kEighths = std::to_array<std::string_view>({"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"});
  int64_t eighths = std::llround(8 * columns);
  std::string text;
  for (; eighths >= 8; eighths -= 8) text += "█";
  return text.append(kEighths[eighths]);
}

}  // namespace

std::string drawn_bars(const Answer& answer, const Screen& screen) {
  if (!has_bars(answer) || answer.outcomes.size() < 2) return "";
  std::vector<Bar> bars = bars_of(answer.outcomes);

  size_t label_width = 0;
  size_t value_width = 0;
  for (Bar& bar : bars) {
    bar.label = fitted(bar.label, screen.width / 3);
    label_width = std::max(label_width, display_width(bar.label));
    value_width = std::max(value_width, bar.height.rounded().size());
  }
  const size_t taken = label_width + value_width + 5;
  if (taken >= screen.width) return "";

  const size_t room = std::min(screen.width - taken, kLongestBar);
  const std::vector<double> lengths = lengths_of(bars);
  std::string text = "\n";
  for (size_t i = 0; i < bars.size(); ++i) {
    const std::string bar = blocks(room * lengths[i]);
    text += fmt::format("  {} │{} {}\n", padded(bars[i].label, label_width),
                        screen.color ? fmt::format("\x1b[34m{}\x1b[0m", bar) : bar, bars[i].height.rounded());
  }
  return text;
}

}  // namespace statesum::report
