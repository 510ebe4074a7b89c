// Lets a test run each compiled form of a kernel.
#pragma once

#include "engine/vector_targets.h"

// Highway must come second.
#include <hwy/targets.h>

#include <cstdint>
#include <vector>

namespace statesum {

// Those that this processor has.
inline const std::vector<int64_t> kInstructionSets = hwy::SupportedAndGeneratedTargets();

// From now on, in the whole process.
inline void use_instruction_set(int64_t set) {
  hwy::SetSupportedTargetsForTest(set);
}

}  // namespace statesum
