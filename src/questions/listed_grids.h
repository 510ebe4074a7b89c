// `marginals` for a grid that cannot be swept.
#pragma once

#include "questions/choose_method.h"
#include "questions/inquiry.h"

namespace statesum {

// Replaces the method by one that has the machine list every successful grid.
void list_grids_instead(const Inquiry& inquiry, const Parameters& parameters, const Query& query,
                        ChosenMethod& chosen);

}  // namespace statesum
