#include "lattice/paths/session.h"

#include <algorithm>

#include "lattice/terms/declined.h"

namespace statesum::lattice {

void Session::decline(std::string reason) const {
  throw Declined{std::move(reason), span};
}

void Session::note_pattern(Points offsets) const {
  const Board& board = trace.board;
  offsets.push_back({});
  const auto [first, last] =
      std::ranges::minmax(offsets, {}, [&](Point offset) { return board.line_of(offset); });
  const int64_t reach = board.line_of(last) - board.line_of(first);

  if (board.extra_lines > 0 && reach > Board::kReach) decline("a rule reaches far along a long lattice");
  if (events != nullptr) events->add_size(reach, span);
}

// Asking for the memory that is left takes microseconds, so it is done only where the items will be moved.
void Session::expect_growth(const Values& items) const {
  store.budget().poll();
  if (items.size() + 1 >= items.capacity()) store.expect_items(2 * static_cast<double>(items.size()));
}

Value Session::allocate(Path& path, Record record) {
  if (next_id_ == Heap::kMostRecords) decline("the model makes too many objects");
  path.heap.put(next_id_, std::move(record));
  return make_symbol(Symbol::object, next_id_++);
}

const Record& Session::record(const Path& path, Value object) const {
  const Record* found = is_object(object) ? path.heap.find(index_of(object)) : nullptr;
  if (found == nullptr || found->is_conflicted)
    decline("the shape of a container or an iterator depends on the cells");
  return *found;
}

Record& Session::edit(Path& path, Value object) {
  // A record finds its class among the machine's own objects.
  if (record(path, object).type == Type::user_class && !store.items(store.host().record_classes()).empty())
    decline("a class is changed");
  if (originals_.contains(index_of(object))) originals_.clear();
  return path.heap.edit(index_of(object));
}

void Session::note_original(Value object, Value original) {
  originals_.emplace(index_of(object), original);
  copies_.emplace(original.bits(), object);
}

std::optional<Value> Session::copy_of(Value original) const {
  const auto found = copies_.find(original.bits());
  return found == copies_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<Value> Session::original(Value object) const {
  const auto found = originals_.find(index_of(object));
  return found == originals_.end() ? std::nullopt : std::optional(found->second);
}

bool Session::has_symbols(Value value) {
  if (!value.is_object()) return is_symbol(value);
  if (!value.is_on_heap()) expect_shallow(store.depth(value));
  if (const auto found = has_symbols_.find(value.bits()); found != has_symbols_.end()) return found->second;

  const bool has_any = std::ranges::any_of(store.items(value), [&](Value item) { return has_symbols(item); });
  has_symbols_.emplace(value.bits(), has_any);
  return has_any;
}

bool Session::is_special(const Path& path, Value value) const {
  const Type type = is_object(value) ? record(path, value).type : value.type();
  return type == Type::instance || type == Type::record || type == Type::user_class || type == Type::array;
}

Value Session::settled(const Path& path, Value value) {
  for (const auto& [term, option] : path.known) {
    if (value == term) return option;
    if (trace.gates) value = trace.gates->given(value, term, option);
  }
  return value;
}

Value Session::concrete(const Path& path, Value value) const {
  if (!is_term(value)) return value;
  for (const auto& [term, constant] : path.known) {
    if (term == value) return constant;
  }
  throw NeedsValue{value};
}

std::pair<std::optional<Path>, std::optional<Path>> Session::fork(Path path, Value test) {
  if (test == kTrue) return {std::move(path), std::nullopt};
  if (test == kFalse) return {std::nullopt, std::move(path)};

  Path other = path;
  std::tie(path.guard, other.guard) = guards.split(path.guard, test);
  return {std::move(path), std::move(other)};
}

void Session::require(const Path& path, Value condition) {
  if (condition == kTrue) return;
  trace.conditions.push_back({terms.either(terms.negation(guards.condition(path.guard)), condition), span});
  if (condition == kFalse) throw PathEnded{};
}

std::vector<Trace::Variable> Session::variables(const Path& path) {
  const Record* registers = is_object(frame) ? path.heap.find(index_of(frame)) : nullptr;
  if (registers == nullptr || registers->code == nullptr) return {};

  std::vector<Trace::Variable> found;
  for (size_t index = 0; index < registers->items.size(); ++index) {
    const Register& variable = registers->code->registers[index];
    Value value = registers->items[index];
    if (variable.role == Register::Role::cell && is_object(value)) {
      const Record* cell = path.heap.find(index_of(value));
      value = cell->items.empty() ? Value() : cell->items[0];
    } else if (variable.role != Register::Role::variable) {
      continue;
    }
    if (is_term(value) || (value.is_bound() && !has_symbols(value) && !value.is(Type::function)))
      found.push_back({variable.name, value});
  }
  return found;
}

void Session::fail_if(const Path& path, Value condition, Failure failure) {
  if (condition == kFalse) return;
  if (!has_lattice) decline("the model fails before it draws a lattice");

  if (!guards.rules_out(path.guard, condition)) {
    if (in_long_loop) decline("a long loop may fail");
    if (ignores_faults) decline("this may raise an exception that is then caught");
    failure.at(span);
    trace.faults.push_back({terms.both(guards.condition(path.guard), condition), condition,
                            trace.conditions.size(), std::move(failure), variables(path)});
  }
  if (condition == kTrue) throw PathEnded{};
}

Value Session::accept(const Path& path, Applied applied) {
  for (Applied::Fault& fault : applied.faults) fail_if(path, fault.condition, std::move(fault.failure));
  if (!applied.value.is_bound()) throw PathEnded{};
  return applied.value;
}

void Session::weigh(const Path& path, Value factor, bool repeated) {
  const Value guarded = terms.choice(guards.condition(path.guard), factor, Value::small(1));
  trace.weights.push_back({guarded, repeated || in_repeated_line, span});
}

void Session::expect_not_running(ValueSpan values) const {
  if (in_long_loop && terms.are_stretched_together(values))
    decline("a long loop looks back over its whole length");
}

}  // namespace statesum::lattice
