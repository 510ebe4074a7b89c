// The limit on memory, as both a budget and the guard of a whole process know it.
#pragma once

#include <fmt/format.h>

#include "base/failure.h"
#include "base/platform/system.h"
#include "base/text.h"

namespace statesum {

inline uint64_t default_memory_limit() {
  return usable_memory() / 5 * 4;
}

inline Failure past_memory_limit(uint64_t limit) {
  return Failure(Failure::Kind::memory,
                 fmt::format("no answer within the memory limit of {}", size_in_words(limit)))
      .help("raise --memory");
}

}  // namespace statesum
