// `decide`.
#include <algorithm>

#include "program/containers/arrays.h"
#include "program/containers/attributes.h"
#include "program/containers/sequences.h"
#include "program/library/builtins/groups.h"
#include "program/undecided/history.h"
#include "program/values/errors.h"
#include "program/values/orders.h"
#include "program/values/printing.h"

namespace statesum {
namespace {

// Turns every card that the player is shown. If it may blur, a list's order and items may stay forgotten; see
// `Guesses::blurs_sights`.
bool settle_sight(Runtime& runtime, Value value, bool may_blur, int depth = 0) {
  Store& store = runtime.store;
  if (value.is(Type::history) && may_blur && has_seen_all_items(runtime.guesses, store.object(value)))
    return true;
  if (runtime.kind_of(value) != nullptr) {
    if (!runtime.settle(value, Need::everything)) return false;
    throw unsupported("showing a player the result of random() or uniform()")
        .help("show a comparison of it, or cut it with int()");
  }
  if (value.is(Type::iterator) || value.is(Type::lattice)) {
    throw unsupported(fmt::format("showing a player {}", described(store, value)))
        .help("make a list or a tuple of it");
  }
  if (!value.is_on_heap() || value.is(Type::function) || value.is(Type::method) || value.is(Type::user_class))
    return true;

  expect_shallow(depth);
  store.budget().poll();
  if (value.is(Type::array)) value = bare_list_of(store, value);
  const bool ignores_order = value.is(Type::dict) ? store.object(value).flavor != Flavor::ordered_dict
                                                  : may_blur && value.is(Type::list);
  if (!ignores_order) expect_order(store, value);
  return std::ranges::all_of(store.items(value),
                             [&](Value item) { return settle_sight(runtime, item, may_blur, depth + 1); });
}

Value decide(const Call& call) {
  // The call is made again for each state that stops at it, so it must not use its options up.
  if (call[0].is(Type::iterator) || has_attributes(call[0]))
    return call.runtime.defer("statesum._decide_among", std::array{call[0], call.get_or(1, kZero),
                                                                   call.get_or(2, everything(call.store))});

  Values options = elements(call.store, call[0]);
  if (options.empty()) throw value_error("decide() has no options to pick from");
  const Value player = call.get_or(1, kZero);
  if (!player.is_word() || (player.as_word() != 0 && player.as_word() != 1))
    throw value_error("the player is 0 or 1, not {}", brief(call.store, player));

  const Value sight = call[2] == everything(call.store) ? Value() : call[2];
  const auto is_shown = [&](Value option) { return settle_sight(call.runtime, option, false); };
  if (sight.is_bound() && !(std::ranges::all_of(options, is_shown) &&
                            settle_sight(call.runtime, sight, call.runtime.guesses.blurs_sights)))
    return call.runtime.wait();

  Draw& draw = call.runtime.pending.draw;
  draw.reset(Draw::Kind::decision, options.size());
  draw.items = std::move(options);
  draw.player = static_cast<int>(player.as_word());
  draw.sight = sight;
  return kDraws;
}

}  // namespace

Value everything(Store& store) {
  return store.constant(Type::module, std::array{store.string("statesum.EVERYTHING")});
}

Builtins decision_builtins() {
  return {{"statesum.decide", "options:items player? sees?:nothing", decide}};
}

}  // namespace statesum
