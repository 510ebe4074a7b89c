#include "script/trials/trial.h"

#include "program/cards/reshuffles.h"
#include "program/values/scalars.h"

namespace statesum::script {
namespace {

// Each end of a pass has an outcome with one part for each tally.
constexpr size_t kMostTallies = 2000;

std::vector<bool> reachable(World& world, Values pending) {
  std::vector<bool> reached(world.heap.size());
  while (!pending.empty()) {
    const Value value = pending.back();
    pending.pop_back();
    if (!value.is_on_heap() || reached[index_of(value)]) continue;
    reached[index_of(value)] = true;
    for_each_value(world.heap[index_of(value)], [&](Value item) { pending.push_back(item); });
  }
  return reached;
}

// A pass may put a new object in place of one that it has changed. That must not go unseen if a caller holds
// it.
void keep_shared_objects(World& world, Values of_callers, uint32_t global) {
  Values roots;
  for_each_value(world.stack, [&](Value value) { roots.push_back(value); });
  const std::vector<bool> by_pass = reachable(world, std::move(roots));
  const std::vector<bool> by_callers = reachable(world, std::move(of_callers));

  Object shared = {.type = Type::tuple};
  for (uint32_t index = 0; index < world.heap.size(); ++index) {
    if (by_pass[index] && by_callers[index])
      shared.items.push_back(Value::on_heap(world.heap[index].type, index));
  }
  if (shared.items.empty()) return;
  world.stack.globals[global] = Value::on_heap(Type::tuple, world.heap.size());
  world.heap.push_back(std::move(shared));
}

// The marks that earlier instructions have left for the sake of guesses.
void clear_marks(Object& object) {
  if (object.type != Type::list && object.type != Type::dict) return;
  object.counter = 0;
  if (!object.scrambled) object.tag = 0;
  if (is_shuffled(object)) object.extra = Value();
}

// numpy's booleans add up by `or`, and may be left bare. Its small integers wrap round.
bool can_be_tally(const Store& store, Value value) {
  const Value number = bare(store, value);
  return (number.is_finite() && !number.is(Type::boolean) && !is_narrow(scalar_kind_of(store, value))) ||
         value.is(Type::statistic);
}

Role role_of_changed(Program& program, const Object& object, Value now) {
  const Store& store = program.store();
  if (object.type == Type::list && object.items.empty()) return Role::sample;
  if (object.type == Type::list && !object.scrambled && now.is(Type::list) && is_shuffled(store.object(now)))
    return Role::shuffled;

  bool has_only_numbers = object.type == Type::dict && has_plain_default(program, object);
  for (size_t place = 1; has_only_numbers && place < object.items.size(); place += 2)
    has_only_numbers = can_be_tally(store, object.items[place]);
  return has_only_numbers ? Role::histogram : Role::forgotten;
}

// The other numbers of a list or a dict are likely to be tallies too.
void suspect_neighbors(Trial& trial, const Store& store, uint32_t owner) {
  const Object& object = trial.before.heap[owner];
  const size_t stride = object.type == Type::dict ? 2 : 1;
  if (object.items.size() > kMostTallies * stride) {
    trial.habits[{Location::Kind::object, owner}].role = Role::forgotten;
    return;
  }

  for (size_t place = stride - 1; place < object.items.size(); place += stride) {
    Habit& habit = trial.habits[{Location::Kind::item, owner, place}];
    if (habit.role == Role::steady && !habit.is_read && can_be_tally(store, object.items[place]))
      habit.role = Role::tally;
  }
}

Object stand_in_for(const Object& object, Role role, uint32_t column, CounterId counter) {
  if (role == Role::histogram) {
    const bool has_default = object.flavor == Flavor::counter ||
                             (object.flavor == Flavor::default_dict && !object.extra.is(Type::none));
    return {.type = Type::bins,
            .flavor = has_default ? object.flavor : Flavor::plain,
            .tag = column,
            .counter = counter + 1};
  }
  return {.type = Type::sink, .tag = column, .counter = counter + 1, .items = {Value::none(), kZero, kZero}};
}

}  // namespace

bool has_plain_default(Program& program, const Object& dict) {
  if (dict.flavor != Flavor::default_dict || dict.extra.is(Type::none)) return true;
  if (dict.extra == program.library("builtins.int") || dict.extra == program.library("builtins.float"))
    return true;
  if (!dict.extra.is(Type::function) || dict.extra.is_on_heap()) return false;
  const Code& factory = program.code(program.store().object(dict.extra).tag);
  return factory.parameters.empty() && factory.instructions[0].op == Op::return_value &&
         factory.constant(factory.instructions[0].a) == kZero;
}

Sample Sample::of(const Store& store, Value sample) {
  const Values& parts = store.items(sample);
  return {{static_cast<uint32_t>(parts[0].as_small()), static_cast<uint32_t>(parts[1].as_small())},
          static_cast<Order>(parts[2].as_small()),
          parts[3],
          store.object(sample).extra};
}

Value Sample::to_value(Store& store) const {
  const Value sample =
      store.allocate(Type::sample, std::array{Value::small(source.trial), Value::small(source.column),
                                              Value::small(static_cast<int64_t>(order)), passes});
  store.edit(sample).extra = dtype;
  return sample;
}

size_t lowest_frame_of_pass(const Stack& stack) {
  size_t level = stack.frames.size() - 1;
  while (stack.frames[level].purpose == Frame::Purpose::item) --level;
  return level;
}

World world_before_loop(Machine& machine) {
  const Stack& stack = machine.stack();
  const size_t lowest = lowest_frame_of_pass(stack);
  World world = {{.globals = stack.globals}};
  for (uint32_t index = 0; index < machine.store().heap_size(); ++index)
    clear_marks(world.heap.emplace_back(machine.store().heap_object(index)));

  Values of_callers;
  for (size_t level = 0; level < stack.frames.size(); ++level) {
    const Frame& frame = stack.frames[level];
    const bool is_top = level + 1 == stack.frames.size();
    const std::vector<uint32_t>& live =
        is_top ? frame.code->live[frame.pc + 1] : machine.program().live_while_waiting(frame.site());
    if (level < lowest) {
      std::ranges::copy(std::span(stack.registers).subspan(frame.base, frame.code->registers.size()),
                        std::back_inserter(of_callers));
      continue;
    }

    Frame& copy = world.stack.push(*frame.code, level == lowest ? Frame::Purpose::result : frame.purpose);
    copy.pc = frame.pc + (is_top ? 1 : 0);
    copy.generator = frame.generator;
    for (const uint32_t reg : live)
      world.stack.registers[copy.base + reg] = stack.registers[frame.base + reg];
  }

  const Frame& top = world.stack.frames.back();
  std::ranges::copy(std::array{kTrial, Value::none(), Value::none()},
                    &world.stack.at(top, top.instruction().a));
  keep_shared_objects(world, std::move(of_callers), machine.program().global(kSharedName));
  return world;
}

void cast_roles(Trial& trial, Program& program, Value lost) {
  World& world = trial.world = trial.before;
  trial.columns.clear();
  const auto is_within_column = [&](const Location& location) {
    const auto whole = trial.habits.find({Location::Kind::object, location.owner});
    return (location.kind == Location::Kind::item || location.kind == Location::Kind::attribute) &&
           whole != trial.habits.end() && whole->second.role != Role::steady;
  };

  Replacements replacements;
  for (auto& [location, habit] : trial.habits) {
    if (habit.role == Role::steady || is_within_column(location)) continue;
    const auto column = static_cast<uint32_t>(trial.columns.size());
    trial.columns.push_back({location, &habit});

    if (location.kind != Location::Kind::object) {
      Memory(world).at(location) = Value::of(Type::tally, column);
    } else if (habit.role == Role::forgotten) {
      replacements[location.owner] = Value::of(Type::tally, column);
    } else if (habit.role == Role::shuffled) {
      world.heap[location.owner].scrambled = true;
      world.heap[location.owner].tag = kShuffledEarlier;
    } else {
      world.heap.push_back(
          stand_in_for(world.heap[location.owner], habit.role, column, program.counter_named("a tally")));
      replacements[location.owner] = Value::on_heap(world.heap.back().type, world.heap.size() - 1);
    }
  }
  Memory(world).replace(std::move(replacements), lost);
}

void note_change(Trial& trial, Program& program, const Location& location, Value now) {
  Habit& habit = trial.habits[location];
  const Store& store = program.store();
  if (habit.role == Role::forgotten) throw NotATrial{};

  if (habit.role != Role::steady) {
    habit = {Role::forgotten};
  } else if (location.kind == Location::Kind::object) {
    habit.role = role_of_changed(program, trial.before.heap[location.owner], now);
  } else {
    const bool is_new =
        location.kind == Location::Kind::attribute &&
        std::ranges::count(trial.before.heap[location.owner].items, location.key, &Value::bits) == 0;
    habit.role =
        !is_new && can_be_tally(store, Memory(trial.before).at(location)) ? Role::tally : Role::forgotten;
    if (habit.role == Role::tally && location.kind == Location::Kind::item)
      suspect_neighbors(trial, store, location.owner);
  }
  habit.is_changed = true;
}

void note_read(Trial& trial, uint32_t column) {
  const Column& read = trial.columns[column];
  if (read.habit->role != Role::tally || read.habit->is_changed) return;

  // A list is likely to be read at any index.
  const bool is_in_list =
      read.location.kind == Location::Kind::item && trial.before.heap[read.location.owner].type == Type::list;
  for (const Column& other : trial.columns) {
    const bool is_neighbor = is_in_list && other.location.kind == Location::Kind::item &&
                             other.location.owner == read.location.owner;
    if ((&other == &read || is_neighbor) && !other.habit->is_changed) *other.habit = {.is_read = true};
  }
  throw Revised{};
}

}  // namespace statesum::script
