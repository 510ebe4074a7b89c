// The parts of an answer that every route fills in alike.
#pragma once

#include "program/model/method.h"
#include "questions/routes/inquiry.h"

namespace statesum {

// The heading of an answer. Throws a Failure if the model gives no outcome and the query needs one.
Answer blank_answer(const Inquiry& inquiry, const Instance& instance, const Query* query);

std::vector<Section> sections_of(std::vector<Passage> passages);

}  // namespace statesum
