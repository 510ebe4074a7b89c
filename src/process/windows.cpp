// `score += randint(1, w)` in O(1) edges for each state, in place of w.
//
// The draw leads to an interval of states that differ only in `score`. Cut the integers into blocks whose
// size is the largest power of two that fits in the interval. The interval is then the end of one block,
// perhaps a whole block, and the start of another. A *rising window* at x stands for x and the rest of its
// block: it has an edge for x itself and one to the window at x + 1. A falling window goes down likewise. All
// draws share these states, and every weight is added, never subtracted as in a sliding sum.
#include <bit>

#include "process/process_source.h"
#include "program/numeric.h"

namespace statesum {
namespace {

// For a narrower draw, plain edges are cheaper than the extra states.
constexpr uint64_t kNarrowestWindow = 32;

constexpr unsigned char kExponentMask = 63;

}  // namespace

std::optional<ProcessSource::Window> ProcessSource::window_of(std::string_view state) {
  const auto kind = static_cast<unsigned char>(state[1]);
  if (place_of(state) == Place::end || kind == kPlain) return std::nullopt;
  return Window{(kind & kRising) != 0, int64_t{1} << (kind & kExponentMask)};
}

// It applies if the next instruction adds the drawn number to an integer, or takes it from one, and neither
// is needed again.
bool ProcessSource::branch_by_window() {
  Frame& frame = stack_.frames.back();
  if (draw_.count < kNarrowestWindow || draw_.step != Value::small(1) || !draw_.subject.is_small())
    return false;

  const Operand drawn = frame.instruction().to;
  const Instruction& next = frame.code->instructions[frame.pc + 1];
  const auto operation = static_cast<Operator>(next.variant);
  const bool adds = operation == Operator::add && (next.a == drawn) != (next.b == drawn);
  const bool subtracts = operation == Operator::subtract && next.b == drawn && next.a != drawn;
  if ((next.op != Op::binary && next.op != Op::in_place) || !(adds || subtracts)) return false;

  const Operand other = next.a == drawn ? next.b : next.a;
  const auto is_done_with = [&](Operand reg) {
    return reg == next.to || !frame.code->is_live(frame.pc + 2, reg);
  };
  if (tracing_ != nullptr) tracing_->trace.pin_all();
  const Value base = stack_.read(frame, other);
  if (other < 0 || !base.is_small() || !is_done_with(drawn) || !is_done_with(other)) return false;
  if (!frame.code->is_live(frame.pc + 2, next.to)) return false;

  const auto width = static_cast<int64_t>(draw_.count);
  constexpr int64_t kLargest = Value::kLargestSmall / 4;
  if (std::abs(base.as_small()) > kLargest || std::abs(draw_.subject.as_small()) > kLargest) return false;
  const int64_t low = adds ? base.as_small() + draw_.subject.as_small()
                           : base.as_small() - draw_.subject.as_small() - (width - 1);
  const int64_t high = low + width - 1;

  windows_.insert(frame.site());
  frame.pc += 2;
  Runtime& runtime = machine_.runtime();
  if (runtime.measure == Measure::chance)
    runtime.weight = product_of(store_, runtime.weight, draw_.equal_chance);

  snapshot_.save(machine_);
  const int exponent = std::bit_width(draw_.count) - 1;
  const int64_t block = int64_t{1} << exponent;
  int64_t start = low;
  for (; (start | (block - 1)) <= high; start = (start | (block - 1)) + 1)
    emit_window(kRising, exponent, next.to, start);
  if (start <= high) emit_window(kFalling, exponent, next.to, high);
  return true;
}

void ProcessSource::emit_window(Kind direction, int exponent, Operand reg, int64_t first) {
  snapshot_.restore(machine_);
  stack_.at(stack_.frames.back(), reg) = Value::small(first);
  write_state(std::nullopt, direction | exponent, reg);
  add_edge(codec_.slots(), false);
}

void ProcessSource::expand_window(std::string_view state) {
  const auto kind = static_cast<unsigned char>(state[1]);
  const auto direction = static_cast<Kind>(kind & ~kExponentMask);
  const int exponent = kind & kExponentMask;

  load(state);
  const Frame& frame = stack_.frames.back();
  const Operand reg = frame.code->instructions[frame.pc - 1].to;
  const int64_t here = stack_.at(frame, reg).as_small();
  const int64_t next = direction == kRising ? here + 1 : here - 1;

  snapshot_.save(machine_);
  follow();
  if (next >> exponent == here >> exponent) emit_window(direction, exponent, reg, next);
}

}  // namespace statesum
