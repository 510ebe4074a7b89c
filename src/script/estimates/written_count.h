// The mean of any function of a loop's tallies, at the count that is written.
//
// The tallies follow from how often a pass has added in each of its ways. With two ways that is binomial, and
// is summed. With more it is multinomial, and is simulated where the passes are too many for the machine.
#pragma once

#include <optional>
#include "script/estimates/estimates.h"

namespace statesum::script {

// Nothing for any other statistic, or if it would take too long.
std::optional<Figure> mean_at_written_count(Estimates& estimates, Value statistic);

}  // namespace statesum::script
