#include "script/estimates/key_loops.h"

#include "base/collections.h"
#include "program/containers/sequences.h"
#include "program/values/scalars.h"
#include "script/estimates/listings.h"
#include "script/estimates/trial_loops.h"
#include "script/values/stand_in.h"

namespace statesum::script {
namespace {

// The loop's position is a list with this tag, which holds these.
constexpr uint32_t kKeyLoop = kShuffledEarlier - 1;
enum KeyLoopPlace : size_t { kListing, kPosition, kItem, kAsLoopBegan, kAsPassBegan };

std::vector<Value*> variables_of(Stack& stack) {
  std::vector<Value*> variables;
  for (size_t reg = stack.frames[lowest_frame_of_pass(stack)].base;
       reg < stack.frames.back().base + stack.frames.back().code->registers.size(); ++reg)
    variables.push_back(&stack.registers[reg]);
  for (Value& global : stack.globals) variables.push_back(&global);
  return variables;
}

bool is_container(Value value) {
  return value.is(Type::list) || value.is(Type::dict) || value.is(Type::set);
}

// A list of the variables' values, and then each object that they reach, with a list of its items.
Value take_snapshot(Store& store, Stack& stack) {
  Values pending = mapped(variables_of(stack), [](const Value* variable) { return *variable; });
  Values snapshot = {store.list(pending)};
  for (std::set<uint32_t> seen; !pending.empty();) {
    const Value next = pending.back();
    pending.pop_back();
    if (!next.is_on_heap() || !seen.insert(index_of(next)).second || store.object(next).tag == kKeyLoop)
      continue;

    const Values items = store.items(next);
    pending.insert(pending.end(), items.begin(), items.end());
    if (is_container(next) || next.is(Type::instance) || next.is(Type::cell))
      snapshot.insert(snapshot.end(), {next, store.list(items)});
  }
  return store.list(snapshot);
}

// Calls `visit` with each variable or item that has changed, and with what the snapshot has for it.
void for_each_change(Estimates& estimates, Value snapshot, const std::function<void(Value&, Value&)>& visit) {
  Store& store = estimates.store;
  const Values& parts = store.items(snapshot);
  const std::vector<Value*> variables = variables_of(estimates.machine.stack());
  Values& before = store.edit(parts[0]).items;
  if (variables.size() != before.size()) estimates.give_up(estimates.drawn());
  for (size_t place = 0; place < before.size(); ++place) {
    if (*variables[place] != before[place]) visit(*variables[place], before[place]);
  }

  for (size_t part = 1; part < parts.size(); part += 2) {
    const Values& now = store.items(parts[part]);
    Values& items = store.edit(parts[part + 1]).items;
    for (size_t place = 0; place < std::min(now.size(), items.size()); ++place) {
      if (now[place] != items[place]) visit(store.edit(parts[part]).items[place], items[place]);
    }
  }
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

void end_pass(Estimates& estimates, const Histogram& histogram, const Values& state) {
  Statistics& statistics = estimates.statistics;
  const Values counts = counts_behind(estimates, histogram, state[kItem]);
  for_each_change(estimates, state[kAsPassBegan], [&](Value& now, Value& before) {
    if (now.is(Type::statistic) && statistics[now].is_mean) {
      const std::optional<Value> if_missed = statistics.value_without(now, counts);
      if (!if_missed || if_missed != statistics.value_without(bare(estimates.store, before), counts)) {
        Statistic limit = statistics[now];
        limit.is_mean = false;
        limit.tally.reset();
        limit.operands = {now};
        limit.operation = nullptr;
        now = statistics.add(std::move(limit));
      }
    }
    before = now;
  });
}

void end_loop(Estimates& estimates, const Histogram& histogram, const Values& state) {
  Store& store = estimates.store;
  // A sum over keys without end lacks the rest.
  const bool is_endless = !histogram.table.rest.is_zero();
  for_each_change(estimates, state[kAsLoopBegan], [&](Value& now, Value& /*before*/) {
    const bool is_plain =
        bare(store, now).is_number() || (!estimates.is_script() && !now.is(Type::statistic));
    if (now.is_bound() && !now.is_on_heap() && (is_plain || (is_endless && now.is(Type::statistic))))
      now = estimates.drawn();
  });

  Replacements grown;
  const Values snapshot = store.items(state[kAsLoopBegan]);
  const Value ranks = has_sure_order(estimates, state[kListing]) ? Value::boolean(true) : Value::none();
  for (size_t part = 1; part < snapshot.size(); part += 2) {
    const Value object = snapshot[part];
    if (is_container(object) && store.items(object).size() != store.items(snapshot[part + 1]).size()) {
      grown[index_of(object)] = make_listing(store, shallow_copy(store, object), Listing::derived,
                                             store.object(state[kListing]).tag, ranks);
    }
  }
  Memory(estimates.machine).replace(std::move(grown), estimates.drawn());
}

}  // namespace

Value begin_loop_over_keys(Estimates& estimates, Machine& machine, Value& source) {
  Store& store = machine.store();
  Stack& stack = machine.stack();
  const bool has_all = is_complete(estimates, source);
  if (may_end_early(stack)) {
    if (!has_sure_order(estimates, source)) estimates.give_up(estimates.drawn());
    if (!has_all) estimates.take_limit_at(stack.user_frame().site());
  }
  if (has_all && estimates.is_script()) {
    source = listed(store, source);
    return {};
  }

  const Value state = make_object(store, Type::list,
                                  std::array{source, first_position(store, listed(store, source)), Value(),
                                             take_snapshot(store, stack), take_snapshot(store, stack)},
                                  kKeyLoop);
  Frame& frame = stack.frames.back();
  std::ranges::copy(std::array{kTrial, state, Value::none()}, &stack.at(frame, frame.instruction().to));
  ++frame.pc;
  return kMoved;
}

Value next_key(Estimates& estimates, Machine& machine) {
  Store& store = machine.store();
  Frame& frame = machine.stack().frames.back();
  const Value position = machine.stack().at(frame, frame.instruction().a + 1);
  Values state = store.items(position);
  if (!state[kListing].is(Type::histogram)) estimates.give_up(estimates.drawn());

  const Histogram& histogram = estimates.histograms[store.object(state[kListing]).tag];
  if (state[kItem].is_bound()) end_pass(estimates, histogram, state);
  if (const std::optional<Value> item = next_item(store, listed(store, state[kListing]), state[kPosition])) {
    state[kItem] = *item;
    store.edit(position).items = state;
    return *item;
  }

  store.edit(position).items[kItem] = Value();
  end_loop(estimates, histogram, state);
  frame.pc = frame.instruction().c;
  return kMoved;
}

bool is_current_key(const Estimates& estimates, Value listing, Value key) {
  const Store& store = estimates.store;
  return std::ranges::any_of(variables_of(estimates.machine.stack()), [&](const Value* variable) {
    if (!variable->is(Type::list) || store.object(*variable).tag != kKeyLoop) return false;
    const Values& state = store.items(*variable);
    const Value item = state[kItem];
    return state[kListing].is(Type::histogram) &&
           store.object(state[kListing]).tag == store.object(listing).tag &&
           (item == key || (item.is(Type::tuple) && item.is_on_heap() && store.items(item)[0] == key));
  });
}

}  // namespace statesum::script
