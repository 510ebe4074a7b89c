#include "process/shortcuts/windows.h"

#include <bit>

#include "base/invariant.h"

namespace statesum {
namespace {

constexpr unsigned char kExponentMask = 63;

// A window stands just after the sum that ends in its score.
Operand score_of_window(const Code& code, uint32_t pc) {
  return code.instructions[pc - 1].to;
}

// The least value that the sum after the frame's draw can have. Nothing unless all its parts are small
// integers.
std::optional<int64_t> lowest_sum(const Stack& stack, const Draw& draw, Region sum) {
  constexpr int64_t kLargest = Value::kLargestSmall / 4;
  const auto is_modest = [](Value value) {
    return value.is_small() && std::abs(value.as_small()) <= kLargest;
  };
  if (!is_modest(draw.subject)) return std::nullopt;

  const Frame& frame = stack.frames.back();
  int64_t low = draw.subject.as_small();
  for (uint32_t pc = sum.begin; pc < sum.end; ++pc) {
    const Instruction& step = frame.code->instructions[pc];
    const bool is_left = step.a == frame.code->instructions[pc - 1].to;
    const Value other = step.op == Op::move ? kZero : stack.read(frame, is_left ? step.b : step.a);
    if (!is_modest(other)) return std::nullopt;

    const int64_t high = low + static_cast<int64_t>(draw.count) - 1;
    low = Operator{step.variant} == Operator::add ? low + other.as_small()
          : is_left                               ? low - other.as_small()
                                                  : other.as_small() - high;
    if (std::abs(low) > kLargest) return std::nullopt;
  }
  return low;
}

}  // namespace

bool Windows::branch(const Draw& draw) {
  if (draw.kind != Draw::Kind::integers || draw.count < kNarrowestWideDraw || draw.step != kOne) return false;
  Frame& frame = machine_.stack().frames.back();
  const Region sum = {frame.pc + 1, frame.code->result_uses[frame.pc].end_of_sum};
  if (sum.end == 0) return false;

  if (Follower* follower = stepper_.successors().follower) follower->note_hidden_reads();
  const std::optional<int64_t> low = lowest_sum(machine_.stack(), draw, sum);
  if (!low) return false;

  sites_.insert(frame.site());
  frame.pc = sum.end;
  Runtime& runtime = machine_.runtime();
  if (runtime.mode.measure == Measure::chance)
    runtime.weight = product_of(machine_.store(), runtime.weight, draw.equal_chance);
  snapshot_.save(machine_);

  const int exponent = std::bit_width(draw.count) - 1;
  const int64_t last_place = (int64_t{1} << exponent) - 1;
  const int64_t high = *low + static_cast<int64_t>(draw.count) - 1;
  STATESUM_INVARIANT(last_place <= high - *low && high - *low <= 2 * last_place);
  int64_t start = *low;
  for (; (start | last_place) <= high; start = (start | last_place) + 1)
    add_window(kRising | exponent, start);
  if (start <= high) add_window(kFalling | exponent, high);
  return true;
}

void Windows::add_window(unsigned char kind, int64_t first) {
  snapshot_.restore(machine_);
  const Frame& frame = machine_.stack().frames.back();
  const Operand score = score_of_window(*frame.code, frame.pc);
  machine_.stack().at(frame, score) = Value::small(first);
  stepper_.successors().add_window(kind, score);
}

size_t Windows::expand(std::span<const std::string_view> states) {
  const auto kind = static_cast<unsigned char>(states[0][1]);
  if (kind == kPlain) return 0;

  stepper_.successors().load(states[0]);
  const Frame& frame = machine_.stack().frames.back();
  const int64_t here = machine_.stack().at(frame, score_of_window(*frame.code, frame.pc)).as_small();
  const int64_t next = (kind & kRising) != 0 ? here + 1 : here - 1;

  snapshot_.save(machine_);
  stepper_.follow();
  const int exponent = kind & kExponentMask;
  if (next >> exponent == here >> exponent) add_window(kind, next);
  stepper_.successors().finish_state();
  return 1;
}

}  // namespace statesum
