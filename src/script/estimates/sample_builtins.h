// The built-ins that prelude/samples.py calls while a script runs.
#pragma once

#include "script/estimates/script_kind.h"

namespace statesum::script {

// Unbound for any other built-in.
Value serve_samples(Estimates& estimates, std::string_view name, const Call& call);

}  // namespace statesum::script
