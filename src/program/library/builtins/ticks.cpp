// What a loop needs once it has been rewritten as in optimizer/far_loops.h.
#include "program/library/builtins/groups.h"
#include "program/operations/operators.h"
#include "program/undecided/open_length.h"

namespace statesum {
namespace {

// A table serves a nearer goal better.
constexpr int64_t kNearestGoal = 1 << 26;
constexpr int64_t kLongestLead = 1 << 10;

// The number of ticks from one integer to the other, and one more if asked. It is 0 unless that is far.
Value count_ticks(const Call& call) {
  Runtime& runtime = call.runtime;
  const auto is_end = [&](Value value) {
    if (!is_affine_in_length(call.store, value)) return value.is_small() || value.is(Type::big_integer);
    const LinearForm form = linear_form(call.store, value);
    return form.constant.is_integer() && form.terms[0].coefficient.is_integer();
  };
  if (runtime.guesses.boldness == Boldness::never || runtime.guesses.has_long_steps ||
      !runtime.shortcuts.has(Shortcut::clocks) || !is_end(call[0]) || !is_end(call[1]))
    return kZero;

  const Value distance = apply_binary(runtime, Operator::subtract, call[1], call[0]);
  const bool takes_any = distance.is(Type::linear) || !runtime.shortcuts.has(Shortcut::patience);
  const Value nearest = takes_any ? kOne : Value::small(kNearestGoal);
  if (apply_comparison(runtime, Comparison::less, distance, nearest) == Value::boolean(true)) return kZero;
  return runtime.guesses.can_be_withdrawn() ? apply_binary(runtime, Operator::add, distance, call[2])
                                            : kDraws;
}

Value is_behind(const Call& call) {
  if (!call[0].is_small() || std::abs(call[0].as_small()) > kLongestLead)
    throw WrongGuess{WrongGuess::Kind::step_is_long};
  return Value::boolean(call[0].as_small() <= 0);
}

}  // namespace

Builtins tick_builtins() {
  return {
      {"builtins._count_ticks", "from:nothing to:nothing more", count_ticks, kTakesNumpy},
      {"builtins._is_behind", "lead:nothing", is_behind, kTakesNumpy},
  };
}

}  // namespace statesum
