// Lets the machine and the tracer take turns at one query, until one of them has the answer.
//
// Neither can tell its cost beforehand: the machine is the better where states merge or passes are alike, and
// the tracer where draws are kept and read later. The tracer joins in once the machine has many states or has
// taken some time. It then gets a third of the time, or most of it if the states grow exponentially.
//
// Where the route shows in the output or must be the same on all ranks, the clock has no say. The tracer then
// gets one attempt of a fixed length, when the machine has many states.
#pragma once

#include <functional>

#include "questions/routes/routes.h"

namespace statesum {

// Fills in the answer by that route.
using Answering = std::function<void(const Inquiry&, const ChosenRoute&, Answer&)>;

// `machine` is the last route. The answer has only its heading.
Answer race(const Inquiry& inquiry, const Parameters& parameters, const Query* query, ChosenRoute machine,
            Answer blank, const Answering& answering);

}  // namespace statesum
