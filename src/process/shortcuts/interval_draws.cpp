#include "process/shortcuts/interval_draws.h"

#include "program/cards/intervals.h"
#include "program/values/numeric.h"

namespace statesum {

bool IntervalDraws::branch(const Draw& draw) {
  Runtime& runtime = machine_.runtime();
  const uint64_t fewest = runtime.shortcuts.has(Shortcut::patience) ? 256 : 8;
  if (draw.kind != Draw::Kind::integers || draw.count < fewest || draw.step != kOne ||
      runtime.guesses.boldness == Boldness::never)
    return false;

  Store& store = machine_.store();
  const Site site = machine_.stack().user_frame().site();
  const Value count = Value::small(static_cast<int64_t>(draw.count));
  const Value end = sum_of(store, draw.subject, count);
  if (!draw.subject.is_small() || !end.is_small() || runtime.guesses.cuts_of(site).needs_values) return false;

  if (Follower* follower = stepper_.successors().follower) follower->note_hidden_reads();
  machine_.choose(
      {.count = 1, .items = {make_interval(store, draw.subject, end, site)}, .equal_chance = kOne}, 0);
  if (runtime.mode.measure != Measure::chance) runtime.weight = product_of(store, runtime.weight, count);
  stepper_.follow();
  return true;
}

}  // namespace statesum
