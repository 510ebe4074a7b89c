// An answer as checkpoints store it and ranks send it.
#pragma once

#include <statesum/statesum.h>

namespace statesum {

std::string stored(Answer answer);

// Throws a Failure if the bytes are no answer.
Answer restored(std::string_view bytes);

}  // namespace statesum
