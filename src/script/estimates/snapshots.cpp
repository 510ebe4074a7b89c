#include "script/estimates/snapshots.h"

#include "base/collections.h"

namespace statesum::script {
namespace {

bool is_running(const Stack& stack, Value generator) {
  return std::ranges::count(stack.frames, generator, &Frame::generator) > 0;
}

void visit_object(Store& store, Value object, Values& before, const Changes& changes) {
  const Values& now = store.items(object);
  if (now == before) return;

  const bool has_slots = may_grow(object) || object.is(Type::instance) || object.is(Type::cell);
  bool keeps_shape =
      has_slots && (may_grow(object) ? now.size() >= before.size() : now.size() == before.size());
  const size_t stride = object.is(Type::dict) || object.is(Type::instance) ? 2 : 1;
  for (size_t place = 0; keeps_shape && (stride == 2 || object.is(Type::set)) && place < before.size();
       place += stride)
    keeps_shape = now[place] == before[place];
  if (!keeps_shape) return changes.on_other(object);

  for (size_t place = 0; place < before.size(); ++place) {
    if (store.items(object)[place] != before[place])
      changes.on_item(store.edit(object).items[place], before[place]);
  }
  if (store.items(object).size() > before.size()) changes.on_growth(object, before.size());
  before = store.items(object);
}

}  // namespace

std::vector<Value*> variables_of(Stack& stack) {
  std::vector<Value*> variables;
  const size_t end = stack.frames.back().base + stack.frames.back().code->registers.size();
  for (size_t reg = stack.frames[lowest_frame_of_pass(stack)].base; reg < end; ++reg)
    variables.push_back(&stack.registers[reg]);
  for (Value& global : stack.globals) variables.push_back(&global);
  return variables;
}

Value take_snapshot(Machine& machine) {
  Store& store = machine.store();
  Values pending = mapped(variables_of(machine.stack()), [](const Value* variable) { return *variable; });
  Values snapshot = {store.list(pending)};
  for (std::set<uint32_t> seen; !pending.empty();) {
    const Value next = pending.back();
    pending.pop_back();
    if (!next.is_on_heap() || !seen.insert(index_of(next)).second || is_running(machine.stack(), next) ||
        (next.is(Type::list) && store.object(next).tag == kUnwatched))
      continue;

    const Values items = store.items(next);
    pending.insert(pending.end(), items.begin(), items.end());
    // A stand-in answers for its own changes.
    if (!next.is(Type::tuple) && !next.is(Type::histogram))
      snapshot.insert(snapshot.end(), {next, store.list(items)});
  }
  return store.list(snapshot);
}

bool visit_changes(Machine& machine, Value snapshot, const Changes& changes) {
  Store& store = machine.store();
  const Values parts = store.items(snapshot);
  const std::vector<Value*> variables = variables_of(machine.stack());
  Values& before = store.edit(parts[0]).items;
  if (variables.size() != before.size()) return false;

  for (size_t place = 0; place < before.size(); ++place) {
    const Value now = *variables[place];
    const bool is_own = now.is(Type::list) && store.object(now).tag == kUnwatched;
    if (now != before[place] && !is_own) changes.on_variable(*variables[place], before[place]);
    before[place] = *variables[place];
  }
  for (size_t part = 1; part < parts.size(); part += 2) {
    if (parts[part].is_on_heap() && !parts[part].is(Type::histogram))
      visit_object(store, parts[part], store.edit(parts[part + 1]).items, changes);
  }
  return true;
}

}  // namespace statesum::script
