// A policy as cards like those for blackjack: a colored cell for each pair of values.
#pragma once

#include <optional>
#include <string>

#include "statesum/statesum.h"

namespace statesum::report {

// The two columns with the most values span a card, and each setting of the others has a card of its own.
// Nothing if the cards would be too many or too large.
std::optional<std::string> policy_chart(const Answer& answer);

}  // namespace statesum::report
