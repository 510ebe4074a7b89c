#include "process/tables/axis.h"

#include <algorithm>
#include <map>

#include "base/hash.h"
#include "program/containers/mappings.h"
#include "program/undecided/bit_sets.h"
#include "program/undecided/history.h"

namespace statesum::tables {
namespace {

constexpr double kShortestRows = 4;
constexpr size_t kMostValuesSeen = 1 << 18;
constexpr size_t kMostItems = 64;
constexpr size_t kFewestFlags = 3;

// The machine reads its other registers as they are.
bool is_variable(const Register& info) {
  return info.role == Register::Role::variable || info.role == Register::Role::temporary;
}

// These are the places that may hold a counter, so that whatever reads them is ready for a linear value.
bool holds_any_number(const Guesses& guesses, const Object& object, size_t index) {
  if (object.type == Type::history) return counter_at(guesses, object, index).has_value();
  if (object.type == Type::dict || object.type == Type::instance) return index % 2 == 1;
  return object.type == Type::cell ||
         (object.type == Type::list && object.tag == 0 && !object.extra.is_bound());
}

// What an unfinished expression holds mostly follows from the variables.
bool is_partial_result(const Program& program, Axis axis) {
  if (axis.kind != Axis::Kind::variable) return false;
  const Register& info = program.code(axis.owner).registers[axis.index];
  return info.role == Register::Role::temporary && !info.counter;
}

bool is_promotable(Machine& machine, Value value) {
  if (!value.is(Type::linear)) return value.is_small();
  const CounterId counter = first_counter(machine.store(), value);
  return machine.runtime().guesses.counter(counter).kind == CounterRule::Kind::modulo &&
         !has_coordinate(machine.store(), value);
}

// Calls `visit(axis, value, is_fit)` for every value of the run, and `leave(axis, object)` after each object.
template <class Visit, class Leave>
void walk_values(Machine& machine, Visit visit, Leave leave) {
  Stack& stack = machine.stack();
  Store& store = machine.store();
  const Guesses& guesses = machine.runtime().guesses;
  for (const Frame& frame : stack.frames) {
    for (uint32_t reg = 0; reg < frame.code->registers.size(); ++reg) {
      visit(Axis{.kind = Axis::Kind::variable, .owner = frame.code->index, .index = reg},
            stack.registers[frame.base + reg], is_variable(frame.code->registers[reg]));
    }
  }
  for (uint32_t global = 0; global < stack.globals.size(); ++global) {
    if (guesses.varies(global))
      visit(Axis{.kind = Axis::Kind::global, .index = global}, stack.globals[global], true);
  }

  std::array<uint32_t, std::tuple_size_v<UndecidedKinds>> counts = {};
  for (uint32_t place = store.base_size(); place < store.heap_size(); ++place) {
    const Object& object = store.heap_object(place);
    const uint32_t owner = counts[static_cast<size_t>(object.type)]++;
    for (uint32_t index = 0; index < object.items.size(); ++index) {
      visit(Axis{Axis::Kind::item, object.type, owner, index}, object.items[index],
            index < kMostItems && holds_any_number(guesses, object, index));
    }
    leave(Axis{Axis::Kind::bits, object.type, owner}, object);
  }
}

// The hash of a state is a sum over its values, so that any one is quickly left out of it.
class RowCensus {
 public:
  void count_state(Machine& machine) {
    uint64_t whole = 0;
    uint64_t of_object = 0;
    shares_.clear();
    for (const Frame& frame : machine.stack().frames) whole = mix(whole, frame.site());

    const auto visit = [&](Axis axis, Value value, bool is_fit) {
      if (value.is_small() && (axis.type == Type::pool || is_partial_result(machine.program(), axis))) return;
      const uint64_t share =
          mix(mix(uint64_t{axis.owner} << 8 | static_cast<uint64_t>(axis.type), axis.index), value.bits());
      whole += share;
      of_object += axis.kind == Axis::Kind::item ? share : 0;
      ++values_seen_;
      if (is_fit && is_promotable(machine, value)) shares_.emplace_back(axis, share);
    };
    walk_values(machine, visit, [&](Axis axis, const Object& object) {
      if (object.type == Type::set || (object.items.size() >= kFewestFlags && flag_values(object)))
        shares_.emplace_back(axis, of_object);
      of_object = 0;
    });

    ++states_;
    for (const auto& [axis, share] : shares_) rows_[axis].push_back(whole - share);
  }

  bool is_full() const { return values_seen_ >= kMostValuesSeen; }

  // A state without the axis is a row of its own.
  std::optional<Axis> best(double shortest_rows) {
    std::optional<Axis> best;
    auto fewest = static_cast<size_t>(static_cast<double>(states_) / shortest_rows);
    for (auto& [axis, rows] : rows_) {
      std::ranges::sort(rows);
      const size_t count = states_ - std::min(states_, std::ranges::unique(rows).size());
      if (count < fewest) std::tie(best, fewest) = std::pair(axis, count);
    }
    return best;
  }

 private:
  std::map<Axis, std::vector<uint64_t>> rows_;
  std::vector<std::pair<Axis, uint64_t>> shares_;
  size_t states_ = 0;
  size_t values_seen_ = 0;
};

std::optional<uint32_t> object_on(Store& store, Axis axis) {
  for (uint32_t place = store.base_size(), before = 0; place < store.heap_size(); ++place) {
    if (store.heap_object(place).type == axis.type && before++ == axis.owner) return place;
  }
  return std::nullopt;
}

void retype(Machine& machine, uint32_t place, Object object) {
  const Value before = Value::on_heap(machine.store().heap_object(place).type, place);
  const Value after = Value::on_heap(object.type, place);
  machine.store().heap_object(place) = std::move(object);
  machine.for_each_value([&](Value& value) { value = value == before ? after : value; });
}

// A loop, an iterator or a history would read its items without asking.
bool is_only_in_variables(Machine& machine, Value handle) {
  bool is_so = true;
  const auto visit = [&](Axis axis, Value value, bool is_fit) {
    is_so &= value != handle || (is_fit && axis.type != Type::history && axis.type != Type::list);
  };
  walk_values(machine, visit, [&](Axis /*axis*/, const Object& object) { is_so &= object.extra != handle; });
  return is_so;
}

void promote_set(Machine& machine, Region& region, uint32_t place, Value zero) {
  Store& store = machine.store();
  const Object& object = store.heap_object(place);
  const std::optional<std::pair<Value, Value>> flags = flag_values(object);
  if ((!flags && object.type != Type::set) ||
      !is_only_in_variables(machine, Value::on_heap(object.type, place)))
    return;

  int64_t bits = 0;
  for (int index = 0; index < std::ssize(object.items); ++index) {
    const std::optional<int> bit = flags ? index : region.find_bit(object.items[index]);
    if (!bit) return;
    if (!flags || object.items[index] == flags->second) bits |= int64_t{1} << *bit;
  }

  Values items = {calculate_linear(store, Operator::add, zero, Value::small(bits))};
  if (flags) items.insert(items.end(), {Value::small(std::ssize(object.items)), flags->first, flags->second});
  retype(machine, place,
         {.type = Type::bit_set, .flavor = flags ? Flavor::plain : Flavor::keys, .items = items});
}

}  // namespace

std::optional<Axis> find_axis(Machine& machine, ProcessSource& source, const StateTable& states) {
  RowCensus census;
  for (uint32_t state = 0; state < states.size() && !census.is_full(); ++state) {
    if (place_of(states.key(state)) == Place::end) continue;
    source.load(states.key(state));
    census.count_state(machine);
  }
  return census.best(is_patient(machine.runtime()) ? kShortestRows : 1);
}

std::optional<Axis> axis_in_use(Machine& machine) {
  std::optional<Axis> found;
  const auto visit = [&](Axis axis, Value value, bool is_fit) {
    if (!found && is_fit && !is_partial_result(machine.program(), axis) &&
        is_in_coordinates(machine.store(), value))
      found = axis;
  };
  walk_values(machine, visit, [](Axis /*axis*/, const Object& /*object*/) {});
  return found;
}

std::optional<CounterId> counter_on(Machine& machine, Axis axis) {
  const Program& program = machine.program();
  Store& store = machine.store();
  if (axis.kind == Axis::Kind::variable) return program.code(axis.owner).registers[axis.index].counter;
  if (axis.kind == Axis::Kind::global)
    return program.find_counter(store.string(program.global_names()[axis.index]));

  const std::optional<uint32_t> place = axis.kind == Axis::Kind::item ? object_on(store, axis) : std::nullopt;
  if (!place || axis.index >= store.heap_object(*place).items.size()) return std::nullopt;
  const Object& object = store.heap_object(*place);
  if (object.type == Type::history) return counter_at(machine.runtime().guesses, object, axis.index);
  if (object.counter != 0) return object.counter - 1;
  return object.type == Type::instance ? program.find_counter(object.items[axis.index - 1]) : std::nullopt;
}

void promote(Machine& machine, Region& region, Axis axis) {
  Store& store = machine.store();
  Stack& stack = machine.stack();
  const Value zero = value_of(store, Unknown::zero);
  const auto mark = [&](Value& value) {
    if (is_promotable(machine, value)) value = calculate_linear(store, Operator::add, value, zero);
  };

  if (axis.kind == Axis::Kind::global) {
    if (machine.runtime().guesses.varies(axis.index)) mark(stack.globals[axis.index]);
  } else if (axis.kind == Axis::Kind::variable) {
    const auto frame =
        std::ranges::find(stack.frames, axis.owner, [](const Frame& each) { return each.code->index; });
    if (frame != stack.frames.end()) mark(stack.registers[frame->base + axis.index]);
  } else if (const std::optional<uint32_t> place = object_on(store, axis)) {
    Object& object = store.heap_object(*place);
    if (axis.kind == Axis::Kind::item) {
      if (axis.index < object.items.size() && holds_any_number(machine.runtime().guesses, object, axis.index))
        mark(object.items[axis.index]);
    } else if (!object_on(store, {.type = Type::bit_set})) {
      promote_set(machine, region, *place, zero);
    }
  }
}

void restore_sets(Machine& machine, const Region& region) {
  Store& store = machine.store();
  for (uint32_t place = store.base_size(); place < store.heap_size(); ++place) {
    if (store.heap_object(place).type != Type::bit_set) continue;
    const Object object = store.heap_object(place);
    if (!object.items[kBitsPlace].is_small()) continue;

    // A row may span points that no run reaches, with bits that stand for nothing.
    const bool is_set = object.flavor == Flavor::keys;
    const int64_t size = is_set ? std::ssize(region.members()) : object.items[kSizePlace].as_small();
    const int64_t bits = object.items[kBitsPlace].as_small();
    retype(machine, place, {.type = is_set ? Type::set : Type::list});
    for (int64_t bit = 0; bit < size; ++bit) {
      const bool is_on = (bits >> bit & 1) != 0;
      if (!is_set) store.heap_object(place).items.push_back(object.items[is_on ? kSetPlace : kClearPlace]);
      if (is_set && is_on) set_add(store, Value::on_heap(Type::set, place), region.members()[bit]);
    }
  }
}

std::string name_of(Axis axis, const Program& program) {
  const std::string name = axis.kind == Axis::Kind::global ? program.global_names()[axis.index]
                           : axis.kind == Axis::Kind::variable
                               ? program.code(axis.owner).registers[axis.index].name
                               : "";
  return !name.empty() ? "`" + name + "`" : axis.kind == Axis::Kind::bits ? "one set" : "one number";
}

}  // namespace statesum::tables
