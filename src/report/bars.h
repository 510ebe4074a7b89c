// A distribution, brought down to as many bars as a chart has room for.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "report/magnitude.h"
#include "statesum/statesum.h"

namespace statesum::report {

struct Bar {
  std::string label;
  Magnitude height;
};

// Bars of equal width, side by side along the number line.
struct Histogram {
  std::vector<Bar> bars;
  double first_center = 0;
  double width = 1;
  bool whole = true;    // every outcome is an integer
  bool summed = false;  // some bar holds several outcomes
};

// False if there are no outcomes, or only residues.
bool has_bars(const Answer& answer);

// Nothing unless there are several outcomes, all of them numbers that doubles can tell apart.
std::optional<Histogram> histogram_of(const std::vector<Outcome>& outcomes, size_t most_bars);

// A bar for each outcome. If they are too many, the least likely share the last.
std::vector<Bar> listed_bars(const std::vector<Outcome>& outcomes, size_t most_bars);

// Each bar's length, from 0 to 1.
std::vector<double> lengths_of(const std::vector<Bar>& bars);

}  // namespace statesum::report
