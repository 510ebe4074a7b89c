// Which of a kernel's compiled forms runs.
//
// Highway compiles the forms, and its library could choose among them too. But loading that library takes
// 4 ms, which is longer than a small model does.
#pragma once

#include <string_view>
#include <type_traits>

namespace statesum {

// `portable` is whatever the compiler may assume of every processor, such as NEON on 64-bit Arm.
enum class InstructionSet { portable, avx2, avx512 };

// The best that the processor has.
InstructionSet instruction_set();

std::string_view name_of(InstructionSet set);

// For tests: no better set is used from now on, in the whole process.
void limit_instruction_set(InstructionSet best);

// A form that was not compiled is null.
template <class Kernel>
Kernel* choose_kernel(Kernel* portable, std::type_identity_t<Kernel>* avx2,
                      std::type_identity_t<Kernel>* avx512) {
  const InstructionSet set = instruction_set();
  if (set >= InstructionSet::avx512 && avx512 != nullptr) return avx512;
  return set >= InstructionSet::avx2 && avx2 != nullptr ? avx2 : portable;
}

}  // namespace statesum

// For a file that Highway compiles once for each instruction set.
#define STATESUM_KERNEL(name) \
  ::statesum::choose_kernel(&HWY_STATIC_DISPATCH(name), HWY_CHOOSE_AVX2(name), HWY_CHOOSE_AVX3(name))
