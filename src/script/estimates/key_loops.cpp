#include "script/estimates/key_loops.h"

#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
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
  kGrown,           // a list of the growing listings, each followed by its size before the loop
  kFirstStatistic,  // the number of the first that the loop has made,
  kFirstSum,        // of the first after those of `suspect_changes`,
  kFirstOfPass,     // and of this pass's first
  kIsOrdered,
  kIsNumbered,  // `enumerate` counts its passes
  kIsRekeyed,   // a dict has gained another key than that of the pass
  kIsOfKeys,    // its items are the histogram's own keys or entries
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

Value key_of(const Store& store, Value item) {
  return item.is(Type::tuple) && item.is_on_heap() ? store.items(item)[0] : item;
}

bool is_set(const Values& state, KeyLoopPlace place) {
  return state[place] == Value::boolean(true);
}

// Whether it is a statistic that an earlier pass has left in a variable, or has made on the way.
bool is_of_earlier_pass(const Values& state, Value value) {
  return value.is(Type::statistic) &&
         std::cmp_greater_equal(value.payload(), state[kFirstStatistic].as_small()) &&
         std::cmp_less(value.payload(), state[kFirstOfPass].as_small());
}

// A running sum means nothing where the order is not sure.
bool may_keep(const Estimates& estimates, const Values& state, Value item) {
  const auto is_running_sum = [&](Value value) {
    return value.is(Type::statistic) &&
           std::ranges::any_of(estimates.statistics.steps_of(value),
                               [&](Value step) { return is_of_earlier_pass(state, step); });
  };
  return is_set(state, kIsOrdered) || !holds_any(estimates.store, item, is_running_sum);
}

// Gives the growing listing that is to take the container's place.
Value hide(Store& store, Value loop, Value container, size_t earlier_size) {
  const uint32_t histogram = store.object(store.items(loop)[kListing]).tag;
  const Value listing =
      make_listing(store, shallow_copy(store, container), Listing::growing, histogram, loop);
  Values& grown = store.edit(store.items(loop)[kGrown]).items;
  grown.insert(grown.end(), {listing, Value::small(static_cast<int64_t>(earlier_size))});
  return listing;
}

// The register in which `enumerate` counts, if that is what runs.
Value* counter_of_enumerate(Estimates& estimates, Stack& stack) {
  const Frame& frame = stack.frames.back();
  const Value enumerate = estimates.program.library("builtins._enumerate");
  return frame.code == &estimates.program.code(estimates.store.object(enumerate).tag) ? &stack.at(frame, 1)
                                                                                      : nullptr;
}

// A number becomes a statistic, so that its uses are seen. Anything else becomes unknown.
Value suspected(Estimates& estimates, Value value) {
  Store& store = estimates.store;
  if (!value.is_bound()) return value;
  if (!bare(store, value).is_number() && !value.is(Type::statistic)) return estimates.drawn();

  Statistic copy = value.is(Type::statistic) ? estimates.statistics[value]
                                             : Statistic{.value = as_number(bare(store, value)),
                                                         .form = Statistic::Form::constant,
                                                         .is_mean = true,
                                                         .passes = HUGE_VAL,
                                                         .spread = 0};
  copy.tally.reset();
  copy.operands = {value};
  copy.operation = [&store](ValueSpan values) { return bare(store, values[0]); };
  return estimates.statistics.add(std::move(copy));
}

// The prelude's variables are not in the analysis, so any of its numbers may be a sum.
void suspect_variables(Estimates& estimates, const Parts::Running& running) {
  Stack& stack = estimates.machine.stack();
  for (const Frame& frame : std::span(stack.frames).subspan(lowest_frame_of_pass(stack))) {
    for (size_t reg = 0; reg < frame.code->registers.size(); ++reg) {
      const Register& info = frame.code->registers[reg];
      Value& value = stack.registers[frame.base + reg];
      const bool may_change = frame.code->is_prelude ? (value.is_finite() || value.is(Type::statistic)) &&
                                                           !value.is(Type::boolean) &&
                                                           &value != counter_of_enumerate(estimates, stack)
                                                     : estimates.parts.may_set(running, info.name);
      if (may_change && info.role == Register::Role::variable) value = suspected(estimates, value);
      if (may_change && info.role == Register::Role::cell && value.is(Type::cell))
        estimates.store.edit(value).items[0] = estimates.drawn();
    }
  }
  for (size_t global = 0; global < stack.globals.size(); ++global) {
    if (estimates.parts.may_set(running, estimates.program.global_names()[global]))
      stack.globals[global] = suspected(estimates, stack.globals[global]);
  }
}

// In another order, any pass may come after those that change something. So all that the loop may change is
// treated from the start as if an earlier pass had.
void suspect_changes(Estimates& estimates, Value loop) {
  Store& store = estimates.store;
  const std::optional<Parts::Running> running =
      estimates.parts.around(estimates.machine, lowest_frame_of_pass(estimates.machine.stack()));
  if (!running) estimates.give_up(estimates.drawn());
  const Values objects = estimates.parts.spoil_attributes(estimates.machine, *running, estimates.drawn());
  suspect_variables(estimates, *running);
  store.edit(loop).items[kFirstSum] = Value::small(estimates.statistics.count());

  Replacements hidden;
  for (const Value object : objects) {
    if (may_grow(object) && object != loop && object != listed(store, store.items(loop)[kListing]))
      hidden[index_of(object)] = hide(store, loop, object, store.items(object).size());
  }
  Memory(estimates.machine).replace(std::move(hidden), estimates.drawn());
}

// Judges what one pass has changed.
class PassOverKey {
 public:
  PassOverKey(Estimates& estimates, Value loop, Values& state)
      : estimates_(estimates),
        store_(estimates.store),
        statistics_(estimates.statistics),
        loop_(loop),
        state_(state),
        histogram_(store_.object(state[kListing]).tag),
        counts_(is_set(state, kIsOfKeys)
                    ? counts_behind(estimates, estimates.histograms[histogram_], state[kItem])
                    : Values()) {}

  void end() {
    bool is_lost = false;
    Replacements growing;
    const Changes changes = {
        .on_variable = [&](Value& now, Value before) { now = carried(now, bare(store_, before)); },
        .on_item =
            [&](Value& now, Value before) {
              now = is_set(state_, kIsOrdered) || is_unread(before) ? carried(now, bare(store_, before))
                                                                    : estimates_.drawn();
            },
        .on_growth = [&](Value container,
                         size_t size) { growing[index_of(container)] = hidden(container, size); },
        .on_other = [&](Value object) { is_lost |= object != listed(store_, state_[kListing]); }};
    if (!visit_changes(estimates_.machine, state_[kSnapshot], changes) || is_lost)
      estimates_.give_up(estimates_.drawn());
    Memory(estimates_.machine).replace(std::move(growing), estimates_.drawn());
  }

 private:
  Value hidden(Value container, size_t earlier_size) {
    const Values& items = store_.items(container);
    for (size_t place = earlier_size; place < items.size(); ++place) {
      const bool is_key = container.is(Type::dict) && place % 2 == 0;
      if (is_key && items[place] != key_of(store_, state_[kItem])) state_[kIsRekeyed] = Value::boolean(true);
      if (!may_keep(estimates_, state_, items[place])) estimates_.give_up(estimates_.drawn());
    }
    return hide(store_, loop_, container, earlier_size);
  }

  // By the earlier passes, which in another order would have read what this one has put in its place.
  bool is_unread(Value item) const {
    if (!item.is(Type::statistic)) return false;
    for (int64_t number = state_[kFirstStatistic].as_small(); number < state_[kFirstOfPass].as_small();
         ++number) {
      if (std::ranges::count(statistics_[Value::of(Type::statistic, number)].operands, item) > 0)
        return false;
    }
    return true;
  }

  // A new statistic, so that a later pass is seen to read it.
  Value carried(Value now, Value before) {
    if (!now.is_bound() || now.is(Type::unknown)) return now;
    if (!now.is(Type::statistic) || !(before.is_number() || before.is(Type::statistic)))
      return estimates_.drawn();
    if (statistics_[now].form == Statistic::Form::constant) return estimates_.drawn();
    if (!is_set(state_, kIsOrdered) && (is_set(state_, kIsNumbered) || !only_adds(now, before)))
      return estimates_.drawn();

    const bool vanishes = statistics_.are_equal_without(now, before, counts_);
    Statistic sum = statistics_[now];
    sum.is_mean &= is_complete(estimates_, state_[kListing]) || (vanishes && !is_set(state_, kIsNumbered));
    sum.tally.reset();
    sum.if_complete = Value();
    sum.operands = {now};
    sum.operation = nullptr;
    if (sum.is_mean) sum.operation = [](ValueSpan values) { return values[0]; };
    return statistics_.add(std::move(sum));
  }

  // Whether `now` is `before` plus what no earlier pass has had a part in.
  bool only_adds(Value now, Value before) const {
    const auto is_earlier = [&](Value operand) {
      return operand != before && is_of_earlier_pass(state_, operand);
    };
    for (const Value step : statistics_.steps_of(now)) {
      if (!is_of_earlier_pass(state_, step) && std::ranges::any_of(statistics_[step].operands, is_earlier))
        return false;
    }
    if (is_earlier(now)) return false;
    if (!is_of_earlier_pass(state_, before)) return true;

    // A mean is linear in `before`, so two points settle it. A third leaves little room for anything else.
    const std::optional<Value> added = statistics_.value_without(now, {before});
    const auto is_added_to = [&](Value start) {
      const std::optional<Value> sum = statistics_.value_without(now, {before}, start);
      if (!sum || !sum->is_finite() || !start.is_finite()) return false;
      const Quantity gap = store_.to_quantity(*sum) - store_.to_quantity(*added) - store_.to_quantity(start);
      return gap.sign().value_or(0) == 0;
    };
    return added && added->is_finite() && is_added_to(Value::small(1009)) &&
           is_added_to(statistics_[before].value);
  }

  Estimates& estimates_;
  Store& store_;
  Statistics& statistics_;
  Value loop_;
  Values& state_;
  uint32_t histogram_;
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
  for (size_t part = 1; part < parts.size(); part += 2) {
    const bool has_own_entries = parts[part] == listed(estimates.store, state[kListing]);
    if (parts[part].is_on_heap() && !has_own_entries &&
        std::ranges::any_of(estimates.store.items(parts[part]),
                            [](Value item) { return item.is(Type::statistic); }))
      std::ranges::for_each(estimates.store.edit(parts[part]).items, forget);
  }
}

void end_loop(Estimates& estimates, const Values& state) {
  Store& store = estimates.store;
  for (Value* variable : variables_of(estimates.machine.stack())) {
    if (is_of_earlier_pass(state, *variable) &&
        std::cmp_less(variable->payload(), state[kFirstSum].as_small()))
      *variable = estimates.statistics[*variable].operands[0];
  }

  const uint32_t histogram = store.object(state[kListing]).tag;
  if (!estimates.histograms[histogram].table.rest.is_zero()) forget_sums(estimates, state);

  // Its keys then say nothing of which a run has.
  uint32_t of_dicts = histogram;
  if (is_set(state, kIsRekeyed) || !is_set(state, kIsOfKeys)) {
    of_dicts = static_cast<uint32_t>(estimates.histograms.size());
    estimates.histograms.emplace_back(estimates.histograms[histogram]).counts.clear();
  }

  Replacements grown;
  const Value ranks = is_set(state, kIsOrdered) ? state[kIsOrdered] : Value::none();
  const Listing kind = is_complete(estimates, state[kListing]) ? Listing::ranked : Listing::derived;
  const Values all = store.items(state[kGrown]);
  for (size_t place = 0; place < all.size(); place += 2) {
    if (!all[place].is(Type::histogram)) continue;
    const Value container = listed(store, all[place]);
    Value& result = grown[index_of(all[place])];
    if (std::ssize(store.items(container)) == all[place + 1].as_small()) {
      result = container;
    } else if (is_set(state, kIsNumbered)) {
      result = estimates.drawn();
    } else {
      result = make_listing(store, container, kind, container.is(Type::dict) ? of_dicts : histogram, ranks);
    }
  }
  Memory(estimates.machine).replace(std::move(grown), estimates.drawn());
}

bool may_be_left_by_raising(Estimates& estimates, Machine& machine) {
  const std::optional<Parts::Running> loop =
      estimates.parts.around(machine, lowest_frame_of_pass(machine.stack()));
  return loop && loop->effect.has(analysis::Effect::fails) &&
         machine.may_be_caught(loop->level, loop->part.region);
}

}  // namespace

Value begin_loop_over_keys(Estimates& estimates, Machine& machine, Value& source) {
  Store& store = machine.store();
  Stack& stack = machine.stack();
  if (listing_of(store, source) == Listing::growing) estimates.give_up(estimates.drawn());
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

  const Value first = Value::small(estimates.statistics.count());
  const Value state = make_object(
      store, Type::list,
      std::array{source, first_position(store, listed(store, source)), Value(), Value(), store.list({}),
                 first, first, Value(), Value::boolean(is_ordered),
                 Value::boolean(counter_of_enumerate(estimates, stack) != nullptr), Value::boolean(false),
                 Value::boolean(listing_of(store, source) != Listing::derived)},
      kUnwatched);
  Frame& frame = stack.frames.back();
  std::ranges::copy(std::array{kTrial, state, Value::none()}, &stack.at(frame, frame.instruction().to));
  if (!is_ordered) suspect_changes(estimates, state);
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
    PassOverKey(estimates, position, state).end();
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
    return is_set(state, kIsOfKeys) && state[kListing].is(Type::histogram) &&
           store.object(state[kListing]).tag == store.object(listing).tag &&
           key_of(store, state[kItem]) == key;
  });
}

bool is_running_sum(const Estimates& estimates, Value statistic) {
  const Store& store = estimates.store;
  return std::ranges::any_of(variables_of(estimates.machine.stack()), [&](const Value* variable) {
    return is_key_loop(store, *variable) && store.items(*variable)[kItem].is_bound() &&
           !may_keep(estimates, store.items(*variable), statistic);
  });
}

bool keeps_step_with_runs(Estimates& estimates) {
  const Store& store = estimates.store;
  return std::ranges::all_of(variables_of(estimates.machine.stack()), [&](const Value* variable) {
    return !is_key_loop(store, *variable) || !store.items(*variable)[kItem].is_bound() ||
           is_as_in_a_run(estimates, store.items(*variable)[kListing]);
  });
}

Value add_in_key_loop(Estimates& estimates, Runtime& runtime, Value growing, Value item, Value key) {
  Store& store = estimates.store;
  const std::vector<Value*> variables = variables_of(estimates.machine.stack());
  const auto is_running = [&](const Value* variable) {
    return is_key_loop(store, *variable) && store.items(*variable)[kItem].is_bound();
  };
  const Value loop = ranks_of(store, growing);
  const auto innermost = std::find_if(variables.rbegin(), variables.rend(), is_running);
  if (innermost == variables.rend() || **innermost != loop || !may_keep(estimates, store.items(loop), item))
    return {};

  const Value container = listed(store, growing);
  if (container.is(Type::dict) != key.is_bound()) return {};
  if (!key.is_bound()) return add_item(runtime, container, item);

  if (!runtime.settle(key, Need::everything)) return runtime.wait();
  if (dict_get(store, container, key)) return {};
  if (key != key_of(store, store.items(loop)[kItem]))
    store.edit(loop).items[kIsRekeyed] = Value::boolean(true);
  dict_set(store, container, key, item);
  return Value::none();
}

}  // namespace statesum::script
