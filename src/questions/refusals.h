// A refusal for time or memory is no dead end: it has a place in the model, and where a short simulation can
// stand in for the answer, an estimate.
#pragma once

#include <statesum/statesum.h>
#include "questions/routes/inquiry.h"

namespace statesum {

// Takes a failure of any kind. The work that has failed must have freed its memory.
Error refusal(Failure failure, const Inquiry& inquiry, const Parameters& parameters);

}  // namespace statesum
