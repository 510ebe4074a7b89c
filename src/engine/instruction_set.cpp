#include "engine/instruction_set.h"

#include <algorithm>
#include <atomic>

namespace statesum {
namespace {

std::atomic<InstructionSet> best_allowed = InstructionSet::avx512;

InstructionSet ask_processor() {
#if defined(__x86_64__)
  const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
  const bool has_avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
                          __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
  if (has_avx2) return has_avx512 ? InstructionSet::avx512 : InstructionSet::avx2;
#endif
  return InstructionSet::portable;
}

}  // namespace

InstructionSet instruction_set() {
  static const InstructionSet kOfProcessor = ask_processor();
  return std::min(kOfProcessor, best_allowed.load(std::memory_order_relaxed));
}

std::string_view name_of(InstructionSet set) {
  if (set == InstructionSet::portable) return "portable";
  return set == InstructionSet::avx2 ? "AVX2" : "AVX-512";
}

void limit_instruction_set(InstructionSet best) {
  best_allowed = best;
}

}  // namespace statesum
