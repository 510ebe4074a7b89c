#include "script/trials/pass_end.h"

#include "program/cards/cards.h"
#include "program/cards/reshuffles.h"
#include "program/cards/token_pools.h"
#include "program/values/card_handles.h"
#include "program/values/orders.h"
#include "program/values/scalars.h"
#include "program/values/tokens.h"

namespace statesum::script {

namespace {

// It may be the very value that was there before, for all that a guess has kept of it.
bool is_simplified(Value value) {
  return value.is(Type::alike) || value.is(Type::spent);
}

}  // namespace

PassEnd::PassEnd(Machine& machine, const JoinedWorlds& worlds, size_t world, Trial& trial, bool is_last,
                 std::span<const uint32_t> hidden_globals)
    : machine_(machine),
      store_(machine.store()),
      worlds_(worlds),
      trial_(trial),
      yields_(trial.columns.size()) {
  const Stack& then = worlds.stack(world);
  compare_frames(then);
  for (uint32_t global = 0; global < then.globals.size(); ++global) {
    const Value now = machine.stack().globals[global];
    const bool may_differ = machine.runtime().guesses.varies(global) || now.is(Type::tally);
    if (may_differ && std::ranges::count(hidden_globals, global) == 0)
      compare({Location::Kind::global, 0, global}, now, then.globals[global]);
  }
  while (!pending_.empty()) {
    const auto [now, earlier] = pending_.back();
    pending_.pop_back();
    compare_objects(now, earlier);
  }

  if (changes_.empty()) return;
  if (!is_last) throw NotATrial{};
  // A change may make tallies of its neighbors, which that pass cannot have refuted yet.
  std::erase_if(changes_, [&](const auto& change) {
    const auto habit = trial.habits.find(change.first);
    if (habit == trial.habits.end() || habit->second.role == Role::steady) return false;
    note_change(trial, machine.program(), change.first, change.second);
    return true;
  });
  for (const auto& [location, now] : changes_) {
    Habit& habit = trial.habits[location];
    if (habit.role == Role::steady) note_change(trial, machine.program(), location, now);
    habit.is_changed = true;
  }
  throw Revised{};
}

void PassEnd::compare_frames(const Stack& then) {
  Stack& stack = machine_.stack();
  if (!std::ranges::equal(std::span(stack.frames).subspan(1), then.frames, {}, &Frame::site, &Frame::site))
    throw NotATrial{};

  for (uint32_t depth = 0; depth < then.frames.size(); ++depth) {
    const Frame& frame = then.frames.rbegin()[depth];
    const Operand loop = depth == 0 ? frame.instruction().a : kNoOperand;
    for (const uint32_t live :
         depth == 0 ? frame.code->live[frame.pc] : machine_.program().live_while_waiting(frame.site())) {
      const auto reg = static_cast<Operand>(live);
      if (reg < loop || reg > loop + 2)
        compare({Location::Kind::in_register, depth, live}, stack.at(stack.frames.rbegin()[depth], reg),
                then.read(frame, reg));
    }
  }
}

void PassEnd::compare(const Location& location, Value now, Value then) {
  if (!(then.is(Type::tally) ? holds_role(location, now, index_of(then)) : is_same(now, then)))
    note(location, now);
}

bool PassEnd::holds_role(const Location& location, Value now, uint32_t column) {
  const Column& own = trial_.columns[column];
  if (own.habit->role == Role::forgotten) {
    // What is left where an object was held says nothing of that object.
    if (own.location == location) yields_[column] = now;
    return true;
  }

  yields_[column] = now;
  const Value id = Value::small(column);
  return now == Value::of(Type::tally, column) || (now.is(Type::increment) && store_.items(now)[0] == id);
}

// Two objects that may be the same are compared later.
bool PassEnd::is_same(Value now, Value then) {
  now = bare(store_, now);
  then = bare(store_, then);
  if (now.is(Type::linear) || now.is(Type::history) || is_simplified(now))
    machine_.runtime().settle(now, Need::identity);

  if (then.is(Type::sink) || then.is(Type::bins)) {
    if (now.type() != then.type() || store_.object(now).tag != store_.object(then).tag) return false;
    Value& yield = yields_[store_.object(then).tag];
    return !yield.is_bound() ? (yield = now, true) : yield == now;
  }
  if (!then.is_on_heap() || !now.is_on_heap() || store_.is_frozen(then) || store_.is_frozen(now))
    return now == then;
  if (now.type() != then.type()) return false;

  if (const auto match = matches_.find(index_of(now)); match != matches_.end()) return match->second == then;
  if (!matched_.insert(index_of(then)).second) return false;
  matches_.emplace(index_of(now), then);
  pending_.emplace_back(now, then);
  return true;
}

bool PassEnd::has_same_members(const Object& now, const Object& then) const {
  std::optional<Values> members = members_of(store_, now);
  for (Value item : members.value_or(now.items)) {
    const Value pool = is_card(item) ? pool_of(item) : Value();
    if (pool.is_bound() && gives_tokens(store_.object(pool)))
      reject_pool(machine_.runtime(), store_.object(pool));
    if (is_token(item)) reject_token(item);
    if (is_simplified(item)) machine_.runtime().settle(item, Need::identity);
  }
  if (!members || !std::ranges::all_of(*members, [&](Value item) { return store_.is_fixed(item); }))
    return false;

  Values wanted = then.items;
  for (Values* items : {&*members, &wanted}) std::ranges::sort(*items, {}, &Value::bits);
  return *members == wanted;
}

bool PassEnd::has_same_shape(const Object& now, const Object& then) const {
  const bool is_marked = then.type == Type::list || then.type == Type::dict;
  if (now.items.size() != then.items.size() || now.flavor != then.flavor ||
      (!is_marked && now.tag != then.tag))
    return false;
  if (then.type == Type::list) return !is_shuffled(now);

  for (size_t place = 0; then.type == Type::dict && place < then.items.size(); place += 2) {
    if (now.items[place] != then.items[place]) return false;
  }
  return true;
}

void PassEnd::compare_objects(Value now, Value then) {
  const Object& object = store_.object(now);
  const Object& earlier = store_.object(then);
  const uint32_t owner = worlds_.origin_of(then);
  const Location whole = {Location::Kind::object, owner};
  if (earlier.scrambled && then.is(Type::list)) {
    if (!has_same_members(object, earlier)) note(whole, now);
    return;
  }

  expect_order(store_, now);
  if (!then.is(Type::list) && !is_same(object.extra, earlier.extra)) return note(whole, now);
  if (then.is(Type::instance) || then.is(Type::user_class))
    return compare_attributes(owner, object.items, earlier.items);
  if (!has_same_shape(object, earlier)) return note(whole, now);

  const bool has_slots = then.is(Type::list) || then.is(Type::dict) || then.is(Type::cell);
  for (size_t place = 0; place < earlier.items.size(); ++place)
    compare(has_slots ? Location{Location::Kind::item, owner, place} : whole, object.items[place],
            earlier.items[place]);
}

void PassEnd::compare_attributes(uint32_t owner, const Values& now, const Values& then) {
  size_t in_now = 0;
  size_t in_then = 0;
  while (in_now < now.size() || in_then < then.size()) {
    const auto name_at = [](const Values& items, size_t place) {
      return place < items.size() ? items[place].bits() : UINT64_MAX;
    };
    const uint64_t name = std::min(name_at(now, in_now), name_at(then, in_then));
    const auto take = [&](const Values& items, size_t& place) {
      return name_at(items, place) == name ? items[(place += 2) - 1] : Value();
    };
    compare({Location::Kind::attribute, owner, name}, take(now, in_now), take(then, in_then));
  }
}

}  // namespace statesum::script
