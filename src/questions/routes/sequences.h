// The questions about all lengths at once.
#pragma once

#include "questions/routes/inquiry.h"

namespace statesum {

Answer find_recurrence(const Inquiry& inquiry, const Parameters& parameters);
Answer find_growth(const Inquiry& inquiry, const Parameters& parameters);

}  // namespace statesum
