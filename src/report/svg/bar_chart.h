// A distribution in SVG.
#pragma once

#include <optional>
#include <string>

#include "statesum/statesum.h"

namespace statesum::report {

// Numbers stand along an axis. Other outcomes are listed downwards.
std::optional<std::string> bar_chart(const Answer& answer);

}  // namespace statesum::report
