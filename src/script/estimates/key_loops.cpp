#include "script/estimates/key_loops.h"

#include "program/containers/sequences.h"
#include "program/values/scalars.h"
#include "script/estimates/histograms.h"

namespace statesum::script {
namespace {

// The loop's position holds these, and then the value and the size of each variable as the loop began.
enum KeyLoopPlace : size_t { kHistogram, kPosition, kVariables };

std::vector<Value*> variables_of(Stack& stack) {
  std::vector<Value*> variables;
  const Frame& frame = stack.frames.back();
  for (size_t reg = 0; reg < frame.code->registers.size(); ++reg)
    variables.push_back(&stack.registers[frame.base + reg]);
  for (Value& global : stack.globals) variables.push_back(&global);
  return variables;
}

Value size_of(const Store& store, Value value) {
  const bool may_grow = value.is(Type::list) || value.is(Type::dict) || value.is(Type::set);
  return may_grow ? Value::small(std::ssize(store.items(value))) : Value::none();
}

}  // namespace

Value begin_loop_over_keys(Machine& machine, Value histogram) {
  Store& store = machine.store();
  Stack& stack = machine.stack();
  Values state = {histogram, first_position(store, listed(store, histogram))};
  for (const Value* variable : variables_of(stack))
    state.insert(state.end(), {*variable, size_of(store, *variable)});

  Frame& frame = stack.frames.back();
  std::ranges::copy(std::array{kTrial, store.list(state), Value::none()},
                    &stack.at(frame, frame.instruction().to));
  ++frame.pc;
  return kMoved;
}

Value next_key(Estimates& estimates, Machine& machine) {
  Store& store = machine.store();
  Frame& frame = machine.stack().frames.back();
  Values& state = store.edit(machine.stack().at(frame, frame.instruction().a + 1)).items;
  if (!state[kHistogram].is(Type::histogram)) estimates.give_up(estimates.drawn());
  if (const std::optional<Value> item = next_item(store, listed(store, state[kHistogram]), state[kPosition]))
    return *item;

  // A sum over keys without end lacks the rest.
  const uint32_t histogram = store.object(state[kHistogram]).tag;
  const bool is_endless = !estimates.histograms[histogram].table.rest.is_zero();
  std::map<uint32_t, Value> grown;
  const Value* before = &state[kVariables];
  for (Value* variable : variables_of(machine.stack())) {
    const bool is_number =
        bare(store, *variable).is_number() || (is_endless && variable->is(Type::statistic));
    if (*variable != before[0] && is_number) *variable = estimates.drawn();
    if (*variable == before[0] && size_of(store, *variable) != before[1])
      grown.emplace(index_of(*variable),
                    make_listing(store, shallow_copy(store, *variable), Listing::derived, histogram));
    before += 2;
  }

  frame.pc = frame.instruction().c;
  Memory(machine).replace(std::move(grown), estimates.drawn());
  return kMoved;
}

}  // namespace statesum::script
