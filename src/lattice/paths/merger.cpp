#include "lattice/paths/merger.h"

#include <algorithm>
#include <map>

#include "program/containers/mappings.h"

namespace statesum::lattice {
namespace {

void add_item(Record& record, Value item, Value presence) {
  if (presence == kFalse) return;
  record.items.push_back(item);
  record.present.push_back(presence);
}

Record tidied(Record record) {
  if (!record.is_unordered && std::ranges::count(record.present, kTrue) == std::ssize(record.present))
    record.present.clear();
  return record;
}

}  // namespace

// Each path climbs the tree of guards, collecting the tests that it passes, until it meets another.
std::optional<Path> Merger::merge(Paths paths) {
  if (paths.size() <= 1) return paths.empty() ? std::nullopt : std::optional(std::move(paths[0]));

  struct Climber {
    Path path;
    Value test;  // below the guard that it has reached
  };

  Guards& guards = session_.guards;
  std::map<std::pair<uint32_t, Guard>, Climber> climbers;  // the deepest last
  const auto arrive = [&](Guard guard, Climber climber) {
    const auto [entry, is_first] = climbers.try_emplace({guards.depth(guard), guard}, climber);
    if (is_first) return;

    // The two exclude each other, so either test tells them apart. The smaller keeps terms small.
    Climber& other = entry->second;
    const auto size_of = [&](Value test) { return is_term(test) ? terms_[test].size : ~uint32_t{0}; };
    if (size_of(climber.test) < size_of(other.test)) std::swap(climber, other);

    const Value test = other.test;
    other.path.heap.merge(climber.path.heap,
                          [&](const Record& a, const Record& b) { return merge_records(test, a, b); });
    other.path.result = merge_values(test, other.path.result, climber.path.result);
    other.path.draws = std::max(other.path.draws, climber.path.draws);
    other.path.known.clear();
    other.test = compacted(terms_, terms_.either(test, climber.test));
  };

  for (Path& path : paths) {
    const Guard guard = path.guard;
    arrive(guard, {std::move(path), kTrue});
  }
  while (climbers.size() > 1) {
    session_.store.budget().poll();
    auto deepest = climbers.extract(std::prev(climbers.end()));
    const Guard guard = deepest.key().second;
    deepest.mapped().test = terms_.both(deepest.mapped().test, guards.test(guard));
    arrive(guards.parent(guard), std::move(deepest.mapped()));
  }

  auto& [place, last] = *climbers.begin();
  last.path.guard = guards.narrow(place.second, last.test);
  return std::move(last.path);
}

void Merger::note_order(Value test, Value larger, Value smaller) {
  orders_.insert({test.bits(), larger.bits(), smaller.bits()});
  orders_.insert({terms_.negation(test).bits(), smaller.bits(), larger.bits()});
}

std::optional<Value> Merger::as_extreme(Value test, Value a, Value b) {
  // It would matter which of True and 1 is taken.
  if (terms_.sorts(a) != kNumber || terms_.sorts(b) != kNumber) return std::nullopt;
  if (orders_.contains({test.bits(), a.bits(), b.bits()})) return terms_.extreme(Term::Kind::maximum, a, b);
  if (orders_.contains({test.bits(), b.bits(), a.bits()})) return terms_.extreme(Term::Kind::minimum, a, b);
  return std::nullopt;
}

Value Merger::merge_values(Value test, Value a, Value b) {
  if (a == b || test == kTrue) return a;
  if (test == kFalse) return b;
  if (!a.is_bound() || !b.is_bound() || a == kConflict || b == kConflict) return kConflict;

  const auto is_plain = [&](Value value) { return is_term(value) || !session_.has_symbols(value); };
  if (is_plain(a) && is_plain(b)) {
    const std::optional<Value> extreme = as_extreme(test, a, b);
    if (extreme) return *extreme;

    // Constants that one value picks among are a table of that value.
    const Value choice = terms_.choice(test, a, b);
    return terms_.gates != nullptr && (!is_term(a) || !is_term(b)) ? compacted(terms_, choice) : choice;
  }

  Store& store = session_.store;
  const bool are_alike = a.type() == b.type() && (a.is(Type::tuple) || a.is(Type::record)) &&
                         store.object(a).tag == store.object(b).tag &&
                         store.items(a).size() == store.items(b).size();
  if (!are_alike) return session_.selections.choice(test, a, b);
  Values items = store.items(a);
  for (size_t index = 0; index < items.size(); ++index) {
    items[index] = merge_values(test, items[index], store.items(b)[index]);
  }
  return store.immutable(a.type(), items, store.object(a).tag);
}

Record Merger::merge_records(Value test, const Record& a, const Record& b) {
  const bool are_alike =
      a.type == b.type && a.flavor == b.flavor && a.extra == b.extra && a.code == b.code && a.pc == b.pc;
  if (!are_alike || a.is_conflicted || b.is_conflicted) return {.is_conflicted = true};
  if (a.type == Type::set) return merge_sets(test, a, b);

  const bool is_same_shape = a.items.size() == b.items.size() && a.present == b.present;
  const bool has_keys = a.type == Type::dict || a.type == Type::instance || a.type == Type::user_class;
  if (is_same_shape && (!has_keys || have_same_keys(a.items, b.items))) {
    if (a.type == Type::iterator && a.code == nullptr && a.items != b.items) return {.is_conflicted = true};
    return merge_items(test, a, b);
  }
  if (a.type == Type::dict) return merge_dicts(test, a, b);
  return a.type == Type::list ? merge_lists(test, a, b) : Record{.is_conflicted = true};
}

Record Merger::merge_items(Value test, const Record& a, const Record& b) {
  Record merged = a;
  merged.layout = std::max(a.layout, b.layout);
  merged.is_unordered |= b.is_unordered;
  merged.has_shrunk |= b.has_shrunk;
  for (size_t index = 0; index < a.items.size(); ++index) {
    if (a.items[index] == b.items[index]) continue;
    if (a.code != nullptr && !a.code->is_live(a.pc, static_cast<Operand>(index))) {
      merged.items[index] = Value();
    } else if (a.code != nullptr && a.code->registers[index].role == Register::Role::loop_position) {
      merged.items[index] = kConflict;
    } else {
      merged.items[index] = merge_values(test, a.items[index], b.items[index]);
    }
  }
  return merged;
}

// After what the two have in common come the other items of both, each there only on its own side.
Record Merger::merge_lists(Value test, const Record& a, const Record& b) {
  Record merged{.type = Type::list, .is_unordered = a.is_unordered || b.is_unordered};
  size_t common = 0;
  for (; common < std::min(a.items.size(), b.items.size()); ++common) {
    if (a.items[common] != b.items[common] || a.presence(common) != b.presence(common)) break;
    add_item(merged, a.items[common], a.presence(common));
  }

  const bool only_grows =
      common == std::min(a.items.size(), b.items.size()) && !a.has_shrunk && !b.has_shrunk;
  merged.layout = std::max(a.layout, b.layout) + (only_grows ? 0 : 1);

  for (const auto& [side, holds] : {std::pair(&a, test), std::pair(&b, terms_.negation(test))}) {
    for (size_t index = common; index < side->items.size(); ++index) {
      add_item(merged, side->items[index], terms_.both(holds, side->presence(index)));
    }
  }
  return tidied(std::move(merged));
}

// Which key came first is not kept.
Record Merger::merge_dicts(Value test, const Record& a, const Record& b) {
  struct Entry {
    Value key;
    std::array<Value, 2> values = {kZero, kZero};
    std::array<Value, 2> presence = {kFalse, kFalse};
  };

  std::vector<Entry> entries;
  std::unordered_map<uint64_t, size_t> places;
  for (const size_t side : {0, 1}) {
    const Record& dict = side == 0 ? a : b;
    for (size_t index = 0; index < dict.size(); ++index) {
      const Value key = dict.items[2 * index];
      if (session_.has_symbols(key)) return {.is_conflicted = true};
      const auto [place, is_new] = places.try_emplace(session_.store.key(key).bits(), entries.size());
      Entry& entry = is_new ? entries.emplace_back(Entry{key}) : entries[place->second];
      if (entry.key != key) return {.is_conflicted = true};
      entry.values[side] = dict.items[2 * index + 1];
      entry.presence[side] = dict.presence(index);
    }
  }

  Record merged = {Type::dict, a.flavor, a.extra, {}, {}, true, std::max(a.layout, b.layout) + 1};
  for (const auto& [key, values, presence] : entries) {
    merged.items.insert(merged.items.end(), {key, merge_values(test, values[0], values[1])});
    merged.present.push_back(terms_.choice(test, presence[0], presence[1]));
  }
  return merged;
}

// A set holds constants, in ascending order.
Record Merger::merge_sets(Value test, const Record& a, const Record& b) {
  Record merged{.type = Type::set, .layout = std::max(a.layout, b.layout)};
  size_t in_a = 0;
  size_t in_b = 0;
  while (in_a < a.items.size() || in_b < b.items.size()) {
    const int order = in_a == a.items.size() ? 1
                      : in_b == b.items.size()
                          ? -1
                          : ascending_order(session_.store, a.items[in_a], b.items[in_b]);
    if (order == 0 && a.items[in_a] != b.items[in_b]) return {.is_conflicted = true};

    const Value item = order <= 0 ? a.items[in_a] : b.items[in_b];
    const Value if_a = order <= 0 ? a.presence(in_a++) : kFalse;
    const Value if_b = order >= 0 ? b.presence(in_b++) : kFalse;
    add_item(merged, item, terms_.choice(test, if_a, if_b));
  }
  return tidied(std::move(merged));
}

}  // namespace statesum::lattice
