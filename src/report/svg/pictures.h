// Answers as SVG documents.
#pragma once

#include <optional>
#include <string>

#include "statesum/statesum.h"

namespace statesum::report {

// Bars for `dist`, heat maps for `marginals`, the lattices of `sample`, and cards for a policy. Other answers
// have no picture, and neither have residues.
std::optional<std::string> as_svg(const Answer& answer);

}  // namespace statesum::report
