// Networks in SVG.
#pragma once

#include <optional>
#include <string>

#include "statesum/statesum.h"

namespace statesum::report {

bool has_network(const Answer& answer);

// The chance of each link, or the links of the first samples. Nothing for residues, or for too many vertices.
std::optional<std::string> network_pictures(const Answer& answer);

}  // namespace statesum::report
