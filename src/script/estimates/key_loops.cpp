#include "script/estimates/key_loops.h"

#include "program/containers/sequences.h"
#include "program/values/scalars.h"
#include "script/estimates/listings.h"
#include "script/estimates/snapshots.h"
#include "script/estimates/trial_loops.h"
#include "script/values/stand_in.h"

namespace statesum::script {
namespace {

// The loop's position is a list that holds these.
enum KeyLoopPlace : size_t {
  kListing,
  kPosition,
  kItem,
  kSnapshot,
  kGrown,           // a list of the containers
  kFirstStatistic,  // the number of the first that the loop has made,
  kFirstOfPass,     // and this pass
  kIsOrdered,
  kIsNumbered,  // `enumerate` counts its passes
};

bool is_key_loop(const Store& store, Value value) {
  return value.is(Type::list) && store.object(value).tag == kUnwatched;
}

// The tallies that are 0 in a run that lacks the item.
Values counts_behind(const Estimates& estimates, const Histogram& histogram, Value item) {
  const Store& store = estimates.store;
  Values counts;
  for (const Value part : item.is(Type::tuple) && item.is_on_heap() ? store.items(item) : Values{item}) {
    if (part.is(Type::statistic)) {
      const Values steps = estimates.statistics.steps_of(part);
      for (const auto& [key, count] : histogram.counts) {
        if (std::ranges::count(steps, count) > 0) counts.push_back(count);
      }
    } else if (!item.is_on_heap() && histogram.counts.contains(store.key(item).bits())) {
      counts.push_back(histogram.counts.at(store.key(item).bits()));
    }
  }
  return counts;
}

// Judges what one pass has changed.
class PassOverKey {
 public:
  PassOverKey(Estimates& estimates, const Values& state)
      : estimates_(estimates),
        store_(estimates.store),
        statistics_(estimates.statistics),
        state_(state),
        histogram_(estimates.histograms[store_.object(state[kListing]).tag]),
        counts_(counts_behind(estimates, histogram_, state[kItem])) {}

  void end() {
    bool is_lost = false;
    const Changes changes = {
        .on_value = [&](Value& now, Value before) { now = carried(now, bare(store_, before)); },
        .on_growth =
            [&](Value container) {
              Values& grown = store_.edit(state_[kGrown]).items;
              if (std::ranges::count(grown, container) == 0) grown.push_back(container);
            },
        .on_other = [&](Value object) { is_lost |= object != listed(store_, state_[kListing]); }};
    if (!visit_changes(estimates_.machine, state_[kSnapshot], changes) || is_lost)
      estimates_.give_up(estimates_.drawn());
  }

 private:
  bool is_set(KeyLoopPlace place) const { return state_[place] == Value::boolean(true); }
  bool is_made_since(KeyLoopPlace moment, Value value) const {
    return value.is(Type::statistic) && std::cmp_greater_equal(value.payload(), state_[moment].as_small());
  }

  Value carried(Value now, Value before) {
    if (!now.is_bound() || now.is(Type::unknown)) return now;
    if (!now.is(Type::statistic)) return estimates_.drawn();

    const bool reads_place = is_set(kIsNumbered) || !store_.items(state_[kGrown]).empty();
    const bool is_sum = (before.is_number() || before.is(Type::statistic)) && only_adds(now, before);
    if (!is_set(kIsOrdered) && (!is_sum || is_set(kIsNumbered))) return estimates_.drawn();

    const std::optional<Value> if_missed = statistics_.value_without(now, counts_);
    const bool vanishes = if_missed && if_missed == statistics_.value_without(before, counts_);
    const bool is_mean = is_complete(estimates_, state_[kListing]) || (vanishes && !reads_place);
    if (is_mean || !statistics_[now].is_mean) return now;

    Statistic limit = statistics_[now];
    limit.is_mean = false;
    limit.tally.reset();
    limit.operands = {now};
    limit.operation = nullptr;
    return statistics_.add(std::move(limit));
  }

  // Whether `now` is `before` plus what no earlier pass has had a part in.
  bool only_adds(Value now, Value before) const {
    for (const Value step : statistics_.steps_of(now)) {
      const auto is_earlier = [&](Value operand) {
        return operand != before && is_made_since(kFirstStatistic, operand) &&
               !is_made_since(kFirstOfPass, operand);
      };
      if (is_made_since(kFirstOfPass, step) && std::ranges::any_of(statistics_[step].operands, is_earlier))
        return false;
    }
    if (!is_made_since(kFirstStatistic, before)) return true;

    const std::optional<Value> added = statistics_.value_without(now, {before});
    if (!added || !added->is_finite() || !statistics_[now].value.is_finite()) return false;
    const Quantity gap = store_.to_quantity(statistics_[now].value) - store_.to_quantity(*added) -
                         store_.to_quantity(statistics_[before].value);
    return gap.sign().value_or(0) == 0;
  }

  Estimates& estimates_;
  Store& store_;
  Statistics& statistics_;
  const Values& state_;
  const Histogram& histogram_;
  Values counts_;
};

// A sum over keys without end lacks the rest.
void forget_sums(Estimates& estimates, const Values& state) {
  const auto forget = [&](Value& value) {
    if (value.is(Type::statistic) &&
        std::cmp_greater_equal(value.payload(), state[kFirstStatistic].as_small()))
      value = estimates.drawn();
  };
  for (Value* variable : variables_of(estimates.machine.stack())) forget(*variable);

  const Values parts = estimates.store.items(state[kSnapshot]);
  const Values& grown = estimates.store.items(state[kGrown]);
  for (size_t part = 1; part < parts.size(); part += 2) {
    const bool has_own_entries = parts[part] == listed(estimates.store, state[kListing]);
    if (parts[part].is_on_heap() && !has_own_entries && std::ranges::count(grown, parts[part]) == 0 &&
        std::ranges::any_of(estimates.store.items(parts[part]),
                            [](Value item) { return item.is(Type::statistic); }))
      std::ranges::for_each(estimates.store.edit(parts[part]).items, forget);
  }
}

void end_loop(Estimates& estimates, const Values& state) {
  Store& store = estimates.store;
  const uint32_t histogram = store.object(state[kListing]).tag;
  if (!estimates.histograms[histogram].table.rest.is_zero()) forget_sums(estimates, state);

  Replacements grown;
  const Value ranks = state[kIsOrdered] == Value::boolean(true) ? state[kIsOrdered] : Value::none();
  const bool is_whole = is_complete(estimates, state[kListing]);
  for (const Value container : Values(store.items(state[kGrown]))) {
    if (!container.is_on_heap()) continue;
    if (state[kIsNumbered] == Value::boolean(true)) {
      grown[index_of(container)] = estimates.drawn();
      continue;
    }
    grown[index_of(container)] =
        make_listing(store, shallow_copy(store, container), is_whole ? Listing::ranked : Listing::derived,
                     histogram, ranks);
  }
  Memory(estimates.machine).replace(std::move(grown), estimates.drawn());
}

bool may_be_left_by_raising(Estimates& estimates, Machine& machine) {
  const std::optional<Parts::Running> loop =
      estimates.parts.around(machine, lowest_frame_of_pass(machine.stack()));
  return loop && loop->effect.has(analysis::Effect::fails) &&
         machine.may_be_caught(loop->level, loop->part.region);
}

// The register in which `enumerate` counts, if that is what runs.
Value* counter_of_enumerate(Estimates& estimates, Stack& stack) {
  const Frame& frame = stack.frames.back();
  const Value enumerate = estimates.program.library("builtins._enumerate");
  return frame.code == &estimates.program.code(estimates.store.object(enumerate).tag) ? &stack.at(frame, 1)
                                                                                      : nullptr;
}

}  // namespace

Value begin_loop_over_keys(Estimates& estimates, Machine& machine, Value& source) {
  Store& store = machine.store();
  Stack& stack = machine.stack();
  const bool has_all = is_complete(estimates, source);
  const bool is_ordered = has_sure_order(estimates, source);
  if (has_all && is_ordered) {
    source = listed(store, source);
    return {};
  }
  if (may_be_left_by_raising(estimates, machine)) estimates.give_up(estimates.drawn());
  if (may_end_early(stack)) {
    if (!is_ordered) estimates.give_up(estimates.drawn());
    estimates.take_limit_at(stack.user_frame().site());
  }

  const Value state = make_object(
      store, Type::list,
      std::array{source, first_position(store, listed(store, source)), Value(), Value(), store.list({}),
                 Value::small(estimates.statistics.count()), Value(), Value::boolean(is_ordered),
                 Value::boolean(counter_of_enumerate(estimates, stack) != nullptr)},
      kUnwatched);
  Frame& frame = stack.frames.back();
  std::ranges::copy(std::array{kTrial, state, Value::none()}, &stack.at(frame, frame.instruction().to));
  const Value snapshot = take_snapshot(machine);
  store.edit(state).items[kSnapshot] = snapshot;
  ++frame.pc;
  return kMoved;
}

Value next_key(Estimates& estimates, Machine& machine) {
  Store& store = machine.store();
  Frame& frame = machine.stack().frames.back();
  const Value position = machine.stack().at(frame, frame.instruction().a + 1);
  if (!is_key_loop(store, position) || !store.items(position)[kListing].is(Type::histogram))
    estimates.give_up(estimates.drawn());

  Values state = store.items(position);
  if (state[kItem].is_bound()) {
    // The rows of a table may be numbered as they are printed.
    Value* counter = counter_of_enumerate(estimates, machine.stack());
    const Value number = counter != nullptr ? *counter : Value();
    PassOverKey(estimates, state).end();
    if (counter != nullptr) *counter = number;
  }

  state[kItem] = next_item(store, listed(store, state[kListing]), state[kPosition]).value_or(Value());
  state[kFirstOfPass] = Value::small(estimates.statistics.count());
  store.edit(position).items = state;
  if (state[kItem].is_bound()) return state[kItem];

  end_loop(estimates, state);
  frame.pc = frame.instruction().c;
  return kMoved;
}

bool is_current_key(const Estimates& estimates, Value listing, Value key) {
  const Store& store = estimates.store;
  return std::ranges::any_of(variables_of(estimates.machine.stack()), [&](const Value* variable) {
    if (!is_key_loop(store, *variable)) return false;
    const Values& state = store.items(*variable);
    const Value item = state[kItem];
    return state[kListing].is(Type::histogram) &&
           store.object(state[kListing]).tag == store.object(listing).tag &&
           (item == key || (item.is(Type::tuple) && item.is_on_heap() && store.items(item)[0] == key));
  });
}

}  // namespace statesum::script
