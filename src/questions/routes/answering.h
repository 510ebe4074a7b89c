// Answers a question at one setting of the parameters.
#pragma once

#include "program/model/method.h"
#include "questions/routes/inquiry.h"

namespace statesum {

Answer answer_once(const Inquiry& inquiry, const Parameters& parameters);

}  // namespace statesum
