// A `print` that may raise would keep all that it reads in the states. So a question is first answered
// without such prints, and they are then checked for as long as that is quick.
#pragma once

#include <functional>

#include "questions/routes/inquiry.h"

namespace statesum {

// Throws the Failure of a print that raises on some run. A note names those that could not be checked.
Answer answer_and_check_prints(const Inquiry& inquiry, const std::function<Answer(const Inquiry&)>& answer);

}  // namespace statesum
