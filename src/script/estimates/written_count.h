// The mean of any function of a loop's tallies, at the count that is written.
//
// Where a pass can add in only two ways, the tallies follow from how often it has taken the first, which is
// binomial.
#pragma once

#include <optional>
#include "script/estimates/estimates.h"

namespace statesum::script {

// Nothing for any other statistic, or if it would take too long.
std::optional<Quantity> mean_at_written_count(Estimates& estimates, Value statistic);

}  // namespace statesum::script
