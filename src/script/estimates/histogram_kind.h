// The operations on a histogram, and on the containers that list its keys.
#pragma once

#include <memory>
#include "script/estimates/script_kind.h"

namespace statesum::script {

std::unique_ptr<StandIn> make_histogram_kind(Estimates& estimates);

}  // namespace statesum::script
