#include "lattice/tracer/audit.h"

#include <algorithm>
#include <numeric>

#include "base/collections.h"
#include "base/hash.h"
#include "base/text.h"
#include "program/containers/compare.h"
#include "program/containers/sequences.h"
#include "program/values/printing.h"

namespace statesum::lattice {
namespace {

constexpr int kDeepestAudited = 20;
constexpr int kDeepestChoice = 8;

// Differences of two numbers must not overflow.
constexpr int kMostPlaceBits = 60;

bool is_place(Value value) {
  return value.is_word() && std::abs(value.as_word()) < int64_t{1} << kMostPlaceBits;
}

}  // namespace

Audit::Audit(Session& session, EventCounts& events)
    : session_(session), store_(session.store), events_(events) {
  const auto hash_constant = [&store = store_](Value value) {
    if (value.is_small() || is_symbol(value) || !value.is_bound()) return value.bits();
    return hash_bytes(brief(store, value));
  };
  const auto on_shape = [&events, &session](uint64_t shape, std::span<const int64_t> numbers,
                                            uint64_t edges) {
    const uint64_t site = mix(session.span.begin, 0);
    events.add({site, 0, Role::fixed, shape, 0}, session.span);
    for (size_t index = 0; index < numbers.size(); ++index) {
      events.add({site, 0, Role::moving, mix(shape, index), numbers[index]}, session.span);
    }
    events.add_work(edges / 8);
  };
  session.terms.diagrams().watch(
      {[&session] { return static_cast<uint32_t>(session.trace.board.width()); }, hash_constant, on_shape});

  // A fraction's steps are equal if its numerator's are, over one denominator.
  session.terms.on_reliance = [&events, &session](const Rational& number, Terms::Reliance reliance) {
    const uint64_t site = mix(session.span.begin, 1);
    if (reliance == Terms::Reliance::sign && bit_length(number) < kMostPlaceBits) {
      events.add({site, 0, Role::distance, number.get_den().get_ui(), number.get_num().get_si()},
                 session.span);
    } else {
      events.add({site, 0, Role::fixed, statesum::hash_of(number), 0}, session.span);
    }
  };
}

void Audit::begin(const Path& path, uint64_t what) {
  path_ = &path;
  site_ = mix(mix(session_.span.begin, session_.span.end), what);
}

void Audit::enter(Role role, uint64_t key, int64_t number, uint8_t way) {
  events_.add({site_, way, role, key, number}, session_.span);
}

const Values* Audit::items_of(Value value) const {
  if (value.is(Type::tuple) || value.is(Type::slice) || value.is(Type::frozenset))
    return &store_.items(value);
  const Record* record = is_object(value) ? path_->heap.find(index_of(value)) : nullptr;
  return record == nullptr || record->type == Type::iterator ? nullptr : &record->items;
}

bool Audit::has_terms(Value value, int depth) const {
  if (is_term(value) || value.is(Type::lattice)) return true;
  const Values* items = depth < kDeepestAudited ? items_of(value) : nullptr;
  return items != nullptr &&
         std::ranges::any_of(*items, [&](Value item) { return has_terms(item, depth + 1); });
}

// It is the same for equal values of different stores.
uint64_t Audit::hash_of(Value value, int depth) const {
  if (value.is_small() || !value.is_bound()) return value.bits();
  if (const Values* items = depth < kDeepestAudited ? items_of(value) : nullptr) {
    uint64_t hash = items->size();
    for (const Value item : *items) hash = mix(hash, hash_of(item, depth + 1));
    return hash;
  }
  if (value.is(Type::string)) return hash_bytes(store_.text(value));
  if (value.is_rational()) return statesum::hash_of(store_.to_rational(value));
  return is_symbol(value) || value.is(Type::function) ? 1 : hash_bytes(brief(store_, value));
}

// None unless the term has been worked out.
const Values& Audit::values_of(Value term) {
  static const Values kNone;
  const std::optional<Diagram>& diagram = session_.terms[term].diagram;
  if (!diagram) return kNone;

  const auto [entry, is_new] = values_.try_emplace(*diagram);
  if (is_new) entry->second = session_.terms.diagrams().values(*diagram);
  return entry->second;
}

uint64_t Audit::hash_of_values(Value term) {
  std::set<uint64_t> hashes;
  for (const Value each : values_of(term)) hashes.insert(hash_of(each));
  return std::accumulate(hashes.begin(), hashes.end(), uint64_t{1}, mix);
}

// Hashes of the constants that a term is made of, and one for all the values of each of its diagrams, so that
// no number can move unseen among the values of another. Booleans add none.
const std::set<uint64_t>& Audit::ingredients_of(Value term) {
  using Hashes = std::set<uint64_t>;
  static const auto kNone = std::make_shared<const Hashes>();

  while (ingredients_.size() <= index_of(term)) {
    const Value next = make_symbol(Symbol::term, ingredients_.size());
    std::shared_ptr<const Hashes>& found = ingredients_.emplace_back(kNone);
    if (session_.terms.is_boolean(next)) continue;

    const Values& operands = session_.terms[next].operands;
    Hashes hashes;
    if (operands.empty()) hashes.insert(hash_of_values(next));
    for (const Value part : operands) {
      if (is_term(part)) {
        hashes.insert(ingredients_[index_of(part)]->begin(), ingredients_[index_of(part)]->end());
      } else {
        hashes.insert(hash_of(part));
      }
    }
    found = std::make_shared<const Hashes>(std::move(hashes));
  }
  return *ingredients_[index_of(term)];
}

// The values of its terms, and the constants that lie beside them.
void Audit::gather_values(Value value, std::set<uint64_t>& hashes, int depth) {
  if (is_term(value) && !session_.terms.is_boolean(value)) {
    if (values_of(value).empty()) hashes.insert(ingredients_of(value).begin(), ingredients_of(value).end());
    if (!values_of(value).empty()) hashes.insert(hash_of_values(value));
  } else if (const Values* items = depth < kDeepestAudited ? items_of(value) : nullptr) {
    for (const Value item : *items) gather_values(item, hashes, depth + 1);
  } else if (!is_term(value)) {
    hashes.insert(hash_of(value));
  }
}

// The value, with each term that the path has settled replaced.
Value Audit::settled(Value value) const {
  for (const auto& [term, constant] : path_->known) {
    if (term == value) return constant;
  }
  if (!value.is(Type::tuple) && !value.is(Type::slice)) return value;

  const Values items = mapped(store_.items(value), [&](Value item) { return settled(item); });
  return store_.immutable(value.type(), items);
}

void Audit::fixed(Value value, uint64_t key, uint8_t way) {
  if (has_terms(value)) {
    std::set<uint64_t> hashes;
    gather_values(value, hashes);
    enter(Role::fixed, std::accumulate(hashes.begin(), hashes.end(), key, mix), 0, way);
    return contents(value);
  }
  enter(Role::fixed, mix(key, hash_of(value)), 0, way);
}

void Audit::moving(Value value, uint64_t key) {
  if (is_place(value)) return enter(Role::moving, key, value.as_word());
  if (has_terms(value)) return;

  if (value.is(Type::range)) {
    moving(store_.items(value)[0], mix(key, 0));
    moving(store_.items(value)[1], mix(key, 1));
    return fixed(store_.items(value)[2], key);
  }
  if (!value.is(Type::tuple) && !value.is(Type::slice)) return fixed(value, key);
  for (size_t index = 0; index < store_.items(value).size(); ++index)
    moving(store_.items(value)[index], mix(key, index));
}

// A container may grow with the lattice only by items that depend on cells.
void Audit::contents(Value container) {
  const Values* items = items_of(container);
  if (items == nullptr) return;

  uint64_t constants = 0;
  for (const Value item : *items) {
    if (!has_terms(item)) moving(item, mix(0, ++constants));
  }
  if (constants < items->size()) events_.add_size(constants, session_.span);
}

// A test of a choice or of an extreme goes to its operands, and works out no diagram.
void Audit::distance_of_term(Value term, Value place, uint64_t key, int depth) {
  using enum Term::Kind;
  const Term& whole = session_.terms[term];
  const bool is_one_of_operands = whole.kind == choice || whole.kind == maximum || whole.kind == minimum;
  if (!values_of(term).empty()) {
    for (const Value each : values_of(term)) distance(each, place, key);
  } else if (is_one_of_operands && depth < kDeepestChoice) {
    for (const Value each : ValueSpan(whole.operands).last(2)) distance(each, place, key, depth + 1);
  } else {
    fixed(term, mix(key, 0));
    fixed(place, mix(key, 1));
  }
}

void Audit::distance(Value a, Value b, uint64_t key, int depth) {
  if (is_place(a) && is_place(b)) return enter(Role::distance, key, a.as_word() - b.as_word());

  if (is_term(b)) std::swap(a, b);
  if (is_term(a) && is_place(b)) return distance_of_term(a, b, key, depth);

  const Values* these = items_of(a);
  const Values* those = items_of(b);
  const bool are_containers = these != nullptr && those != nullptr;
  if (are_containers) enter(Role::distance, mix(key, 2), std::ssize(*these) - std::ssize(*those));

  // A tuple of two, such as a place and its cell, has all its items at any length.
  const auto goes_item_by_item = [&](Value value) {
    if (has_terms(value)) return value.is(Type::tuple) && store_.items(value).size() == 2;
    return value.is(Type::tuple) || session_.holds(*path_, value, Type::list);
  };
  if (!are_containers || !goes_item_by_item(a) || !goes_item_by_item(b)) {
    fixed(a, mix(key, 0));
    return fixed(b, mix(key, 1));
  }
  for (size_t index = 0; index < std::min(these->size(), those->size()); ++index) {
    distance((*these)[index], (*those)[index], mix(mix(key, 3), index));
  }
}

// Either the divisor and the remainder stay as they are, or the quotient does.
void Audit::division(int64_t number, int64_t divisor) {
  const int64_t remainder = (number % divisor + divisor) % divisor;
  enter(Role::fixed, mix(divisor, remainder), 0, 1);

  enter(Role::fixed, (number - remainder) / divisor, 0, 2);
  enter(Role::distance, 0, remainder, 2);
  enter(Role::distance, 1, divisor - remainder, 2);
}

// Whether a range is empty, and when it gains an item, shows in no loop until it happens.
void Audit::new_range(Value range) {
  const Values parts = store_.items(range);
  if (!std::ranges::all_of(parts, is_place)) return enter(Role::fixed, hash_of(store_.tuple(parts)));

  const int64_t width = parts[1].as_word() - parts[0].as_word();
  enter(Role::distance, mix(0, 0), width);
  if (const int64_t step = std::abs(parts[2].as_word()); step > 1) division(width, step);
}

void Audit::arithmetic(Operator operation, Value left, Value right, Value result) {
  const bool is_sum = operation == Operator::add || operation == Operator::subtract;
  if (is_place(left) && is_place(right)) {
    if (is_sum || operation == Operator::multiply) return moving(result, 0);
    if (operation == Operator::modulo || operation == Operator::floor_divide) {
      division(left.as_word(), right.as_word());
      return moving(result, 0);
    }
  }
  // A place plus a cell's value is a place again. As a diagram, its values can be entered wherever it is
  // used.
  const Value term = is_term(left) ? left : right;
  const Value other = is_term(left) ? right : left;
  if (is_sum && is_term(term) && is_place(other) && session_.terms.is(term, Term::Kind::diagram)) {
    session_.terms.work_out(result, Terms::kPatientLimit);
    return moving(other, 0);
  }

  if (operation != Operator::add || items_of(result) == nullptr) {
    fixed(left, 0);
    fixed(right, 1);
  }
  contents(result);
}

void Audit::comparison(Comparison comparison, Value left, Value right) {
  if (comparison == Comparison::is || comparison == Comparison::is_not) return;
  if (comparison != Comparison::in && comparison != Comparison::not_in) return distance(left, right);

  if (right.is(Type::range) && is_place(left) && store_.items(right)[2] == Value::small(1)) {
    distance(left, store_.items(right)[0], 0);
    return distance(left, store_.items(right)[1], 1);
  }

  const Values* members = items_of(right);
  if (members == nullptr || has_terms(left) || has_terms(right) || right.is(Type::range)) {
    enter(Role::fixed, has_terms(right) ? 0 : hash_of(right));
    fixed(left, 0);
    return fixed(right, 1);
  }

  const size_t stride = session_.holds(*path_, right, Type::dict) ? 2 : 1;
  for (size_t member = 0; member < members->size(); member += stride)
    distance(left, (*members)[member], member);
}

void Audit::index_within(int64_t size, Value index, uint64_t key) {
  if (index.is(Type::slice)) {
    const Values& parts = store_.items(index);
    index_within(size, parts[0], mix(key, 0));
    index_within(size, parts[1], mix(key, 1));
    if (is_place(parts[0]) && is_place(parts[1])) {
      const auto place = [&](Value bound) { return bound.as_word() + (bound.as_word() < 0 ? size : 0); };
      enter(Role::distance, mix(key, 2), place(parts[1]) - place(parts[0]));
    }
    if (is_place(parts[2])) enter(Role::fixed, mix(parts[2].bits(), size % parts[2].as_word()));
  } else if (is_place(index)) {
    enter(Role::distance, mix(key, 3), index.as_word());
    enter(Role::distance, mix(key, 4), size - std::abs(index.as_word()));
  } else {
    fixed(index, key);
  }
}

void Audit::index(Value container, Value index) {
  if (container.is(Type::lattice)) {
    const Geometry& geometry = session_.trace.board.geometry;
    if (!index.is(Type::tuple)) return index_within(geometry.rows, index, 0);
    index_within(geometry.rows, store_.items(index)[0], 0);
    return index_within(geometry.cols, store_.items(index)[1], 1);
  }

  if (container.is(Type::range)) return index_within(length(store_, container), index, 0);
  const Values* items = items_of(container);
  if (items != nullptr && !session_.holds(*path_, container, Type::dict))
    return index_within(std::ssize(*items), index, 0);
  fixed(index, 0);
}

void Audit::instruction(const Path& path, const Code& code, uint32_t pc, Value a, Value b, Value result) {
  const Instruction& now = code.instructions[pc];
  begin(path, mix(hash_bytes(code.name), pc));

  switch (now.op) {
    case Op::binary:
    case Op::in_place:
      return arithmetic(static_cast<Operator>(now.variant), a, b, result);
    case Op::compare:
    case Op::branch_compare:
      return comparison(static_cast<Comparison>(now.variant), a, b);
    case Op::unary:
    case Op::branch:
      if (is_place(a))
        enter(now.op == Op::unary && now.variant != '!' ? Role::moving : Role::distance, 0, a.as_word());
      if (const Values* items = items_of(a)) enter(Role::distance, 1, std::ssize(*items));
      if (a.is(Type::range)) enter(Role::distance, 1, length(store_, a));
      if (is_term(a)) fixed(a, 2);
      return;
    case Op::get_item:
      index(a, settled(b));
      if (result.is(Type::range)) new_range(result);
      return b.is(Type::slice) ? contents(result) : void();
    case Op::set_item:
    case Op::delete_item:
      index(a, settled(b));
      return contents(a);
    case Op::append:
      return session_.holds(path, a, Type::list) ? moving(b, items_of(a)->size()) : fixed(b, 0);
    case Op::extend:
      return session_.holds(path, a, Type::list) ? contents(a) : fixed(a, 0);
    case Op::build:
      return items_of(result) != nullptr ? contents(result) : fixed(result, 0);
    case Op::move:
    case Op::check_bound:
    case Op::load_global:
    case Op::store_global:
    case Op::make_cell:
    case Op::load_cell:
    case Op::store_cell:
    case Op::get_attribute:
    case Op::set_attribute:
    case Op::count_items:
    case Op::unpack:
    case Op::make_function:
    case Op::call:
    case Op::call_method:
    case Op::jump:
    case Op::begin_loop:
    case Op::next_item:
    case Op::pass_order:
    case Op::return_value:
    case Op::yield_value:
    case Op::fail:
      return;
  }
}

void Audit::positions(Value lattice, ValueSpan arguments) {
  for (size_t argument = 0; argument < arguments.size(); ++argument) {
    const Values* parts = items_of(arguments[argument]);
    if (parts == nullptr || parts->size() != 2 || !std::ranges::all_of(*parts, is_place)) {
      fixed(arguments[argument], argument);
    } else {
      index(lattice, store_.tuple(*parts));
    }
  }
}

void Audit::call(const Path& path, std::string_view name, const Values& arguments, Value result) {
  begin(path, hash_bytes(name));
  if (is_one_of(name, {"builtins._type", "builtins._nothing_yet", "builtins._is_history",
                       "builtins._is_scalar", "builtins.iter"}))
    return;

  if (name == "edges._vertices") return;
  if (name.starts_with("grid.") || name.starts_with("edges.")) {
    positions(arguments[0], ValueSpan(arguments).subspan(1));
  } else if (name == "sequence.append") {
    moving(arguments[1], items_of(arguments[0])->size());
  } else if (is_one_of(name, {"builtins.abs", "builtins.bool"}) && is_place(arguments[0])) {
    enter(Role::distance, 0, arguments[0].as_word());
  } else if (const Values* items = name == "builtins._extreme" ? items_of(arguments[0]) : nullptr;
             items != nullptr && !has_terms(arguments[0])) {
    for (size_t index = 0; index < items->size(); ++index) distance((*items)[index], result, index);
  } else if (is_one_of(name, {"builtins.sum", "builtins._extreme"}) && arguments[0].is(Type::range)) {
    moving(arguments[0], 0);
    fixed(arguments[1], 1);
  } else if (!is_one_of(name, {"builtins.len", "builtins.range", "builtins.list", "builtins.tuple",
                               "statesum._plain_shape"})) {
    const auto is_long = [&](Value value) {
      return value.is(Type::range) || (items_of(value) != nullptr && has_terms(value));
    };
    for (size_t argument = 0; argument < arguments.size(); ++argument) {
      fixed(arguments[argument], argument);
      if (is_place(arguments[argument]) && std::ranges::any_of(arguments, is_long)) {
        events_.add_size(std::abs(arguments[argument].as_word()), session_.span);
      }
    }
  }

  // A deque's greatest length does not show until it is full.
  if (const Record* record = is_object(result) ? path.heap.find(index_of(result)) : nullptr;
      record != nullptr && is_place(record->extra))
    events_.add_size(record->extra.as_word(), session_.span);

  if (items_of(result) != nullptr) return contents(result);
  if (result.is(Type::range)) new_range(result);
  moving(result, 1);
}

// A loop that is left early, as zip() leaves one, must not get nearer to its end.
void Audit::next_item(const Path& path, Value source, Value position, Value item) {
  constexpr int64_t kPositionMask = (1 << 30) - 1;
  begin(path, 0);

  if (source.is(Type::range)) return distance(store_.items(source)[1], item);
  const Values* items = items_of(source);
  const int64_t size = items != nullptr          ? std::ssize(*items)
                       : source.is(Type::string) ? std::ssize(store_.text(source))
                                                 : 0;
  if (size > 0 && position.is_small()) enter(Role::distance, 0, size - (position.as_small() & kPositionMask));
}

}  // namespace statesum::lattice
