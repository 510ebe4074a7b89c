// Answers a question at one setting of the parameters, or along a range of one.
#pragma once

#include <functional>

#include "program/method.h"
#include "questions/inquiry.h"
#include "questions/verifying.h"

namespace statesum {

Answer answer_once(const Inquiry& inquiry, const Parameters& parameters);

// `answer_alone` serves for the settings that do not share a sweep.
void answer_range(const Inquiry& inquiry, const Parameters& parameters, const Model::Range& range,
                  Verifier& verifier, const std::function<Answer(const Parameters&)>& answer_alone,
                  const std::function<void(const Answer&)>& on_answer);

std::vector<Section> sections_of(std::vector<Passage> passages);

// The heading of an answer. Throws a Failure if the model gives no outcome and the query needs one.
Answer blank_answer(const Inquiry& inquiry, const Instance& instance, const Query* query);

}  // namespace statesum
