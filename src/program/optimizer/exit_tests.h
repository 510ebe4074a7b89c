// The tests by which a `while` loop ends.
#pragma once

#include <optional>

#include "program/bytecode/control_flow.h"

namespace statesum {

// The loop goes on for as long as `moving ? bound` holds.
struct ExitTest {
  uint32_t pc;
  uint32_t stays;
  uint32_t leaves;
  Operand moving;
  Operand bound;  // kNoOperand for 0
  Comparison comparison;
};

// Nothing unless the instruction compares numbers once in each pass, and leaves the loop by one answer.
std::optional<ExitTest> exit_test_at(const ControlFlow& flow, const Loop& loop, uint32_t pc);

}  // namespace statesum
