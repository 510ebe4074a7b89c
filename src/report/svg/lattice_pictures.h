// Lattices in SVG, as panels side by side.
#pragma once

#include <optional>
#include <string>

#include "report/svg/svg.h"
#include "statesum/statesum.h"

namespace statesum::report {

// The key to `shade`, from 0 to the chance that is drawn the darkest.
void draw_color_bar(Svg& svg, double top, double darkest);

// A map of the chance of each value. Of two values, the first is left out, since it shows nothing new.
std::optional<std::string> heat_maps(const Answer& answer);

// The first samples' grids, tilings or edges.
std::optional<std::string> sample_pictures(const Answer& answer);

}  // namespace statesum::report
