// `marginals` for a grid that cannot be swept: the machine lists every successful grid.
#pragma once

#include <memory>

#include "program/model/instance.h"
#include "program/model/method.h"

namespace statesum {

// The instance is one with `Settings::lists_grid`. It and the query must outlive the method.
std::unique_ptr<Method> make_grid_listing(Instance& instance, const Query& query);

}  // namespace statesum
