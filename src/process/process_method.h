// Answers any model by running it on the machine, and merging the runs that reach the same state.
#pragma once

#include <memory>

#include "program/model/experiment.h"
#include "program/model/method.h"

namespace statesum {

// Without a query it can only explain. The instance must be fresh, and both must outlive the method.
std::unique_ptr<Method> make_process_method(Experiment& instance, const Query* query);

}  // namespace statesum
