#include "process/steps/clocks.h"

#include "engine/source.h"
#include "program/undecided/open_length.h"

namespace statesum {
namespace {

// A loop inside a clock takes its place if it is this long: its count would otherwise multiply the states.
constexpr int64_t kLongInnerLoop = 2000;

// The loop that the top frame is about to begin has a count, however its source was written.
bool is_in_open_loop(const Frame& frame, bool is_top) {
  return std::ranges::any_of(frame.code->open_loops, [&](const Region& loop) {
    return loop.holds(frame.pc) && !(is_top && loop.begin == frame.pc);
  });
}

// The next_item of the loop that is a clock now, if one is. Copies of a loop share its registers, and the one
// that runs is the last that begins before the frame's place.
std::optional<Site> running_clock(Stack& stack) {
  for (const Frame& frame : stack.frames) {
    for (uint32_t pc = frame.pc + 1; pc-- > 0;) {
      const Instruction& instruction = frame.code->instructions[pc];
      if (instruction.op == Op::next_item && stack.at(frame, instruction.a) == kClock &&
          frame.code->is_live(frame.pc, instruction.a))
        return frame.code->first_site + pc;
    }
  }
  return std::nullopt;
}

}  // namespace

// A loop can be a clock if no other is, and if it cannot begin again without end.
bool Clocks::suits_loop() const {
  Stack& stack = machine_.stack();
  const Site site = stack.frames.back().site();
  const Value count = machine_.loop_count();
  if (count.is(Type::linear) && !is_allowed_) throw fault("a length needs the shortcut `clocks`");
  if (machine_.runtime().length && count.is_small() && count.as_small() >= kNominalLength / 2)
    reject_length();
  if (!is_allowed_ || machine_.runtime().guesses.unclocked_loops.contains(site)) return false;
  if (count.is(Type::big_integer)) {
    throw too_large("this loop is too long to step through", machine_.program().span_of(site))
        .help("for the limit as the loop grows without bound, give its length as inf");
  }

  for (const Frame& frame : stack.frames) {
    if (frame.code->is_generator || is_in_open_loop(frame, &frame == &stack.frames.back())) return false;
  }
  const std::optional<Site> outer = running_clock(stack);
  if (!outer) return true;

  const bool is_longer = !count.is_small() || (count.as_small() >= kLongInnerLoop &&
                                               static_cast<uint64_t>(count.as_small()) > last_passes_);
  if (is_longer && *outer != site) throw WrongGuess{WrongGuess::Kind::loop_is_no_clock, *outer};
  return false;
}

uint64_t Clocks::start() {
  const Value count = std::exchange(machine_.loop_count(), kClock);
  sites_.insert(machine_.stack().frames.back().site());
  last_passes_ = count.is_small() ? count.as_small() : kEndlessPasses;
  if (count.is(Type::linear)) last_passes_ = nominal_passes(machine_.store(), count);
  longest_ = std::max(longest_, last_passes_);
  return last_passes_;
}

}  // namespace statesum
