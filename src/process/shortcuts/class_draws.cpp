#include "process/shortcuts/class_draws.h"

#include <algorithm>

#include "base/collections.h"
#include "program/cards/classes.h"
#include "program/values/card_handles.h"
#include "program/values/numeric.h"

namespace statesum {
namespace {

constexpr uint64_t kFewestOptions = 3;
constexpr uint64_t kMostClassedOptions = 512;

}  // namespace

// One helper may roll for several purposes, so its callers count too. Two that collide only share their
// splits.
Site ClassDraws::dealer() const {
  constexpr int kCallers = 3;
  constexpr Site kNoSite = Site{1} << 31;
  Site dealer = 0;
  int callers = 0;
  for (const Frame& frame : machine_.stack().frames | std::views::reverse) {
    if (!frame.code->is_prelude && callers++ < kCallers) dealer = dealer * 1021 + frame.site();
  }
  return dealer | kNoSite;
}

// Empty unless the draw gives one of some constants.
Values ClassDraws::options_of(const Draw& draw) const {
  Store& store = machine_.store();
  if (draw.kind == Draw::Kind::integers) {
    Values options = {store.key(draw.subject)};
    while (options.size() < draw.count) options.push_back(sum_of(store, options.back(), draw.step));
    return options;
  }
  const bool is_postponed = draw.kind == Draw::Kind::settlement && draw.about == Type::card &&
                            store.object(pool_of(draw.subject)).flavor == Flavor::postponed &&
                            !store.object(pool_of(draw.subject)).extra.is_bound();
  const bool are_constants =
      (draw.kind == Draw::Kind::items || is_postponed) && std::ranges::all_of(draw.items, [](Value item) {
        return item.is_constant() && !item.is(Type::marker);
      });
  return are_constants ? draw.items : Values();
}

bool ClassDraws::branch(const Draw& draw) {
  Runtime& runtime = machine_.runtime();
  if (!runtime.guesses.is_bold() || draw.count < kFewestOptions || draw.count > kMostClassedOptions)
    return false;
  const Site site = dealer();
  if (plain_dealers_.contains(site)) return false;
  const std::vector<DrawnClass> classes = classes_of_draw(runtime, options_of(draw), site);
  if (classes.empty()) {
    plain_dealers_.insert(site);
    return false;
  }

  Store& store = machine_.store();
  const bool is_settlement = draw.kind == Draw::Kind::settlement;
  Draw grouped = {is_settlement ? draw.kind : Draw::Kind::items, draw.about, classes.size(), draw.subject};
  for (const auto& [value, options] : classes) {
    grouped.items.push_back(value);
    Value& chance = grouped.chances.emplace_back(kZero);
    for (const size_t option : options)
      chance = sum_of(store, chance, draw.chances.empty() ? draw.equal_chance : draw.chances[option]);
  }

  if (Follower* follower = stepper_.successors().follower) follower->note_hidden_reads();
  stepper_.save_run();
  for (size_t option = 0; option < classes.size(); ++option) {
    if (option > 0) stepper_.restore_run();
    machine_.choose(grouped, option);
    if (!is_settlement && runtime.mode.measure != Measure::chance)
      runtime.weight = product_of(store, runtime.weight, Value::small(std::ssize(classes[option].options)));
    stepper_.follow();
  }
  return true;
}

}  // namespace statesum
