// Answers a question along a range of one parameter, from one transfer matrix where that is a length.
#pragma once

#include <functional>

#include "questions/checks/verifying.h"
#include "questions/routes/inquiry.h"

namespace statesum {

// `answer_alone` serves for the settings that do not share a sweep.
void answer_range(const Inquiry& inquiry, const Parameters& parameters, const Model::Range& range,
                  Verifier& verifier, const std::function<Answer(const Parameters&)>& answer_alone,
                  const std::function<void(const Answer&)>& on_answer);

}  // namespace statesum
