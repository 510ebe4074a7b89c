#include "program/containers/call_tables.h"

#include <algorithm>

#include "base/hash.h"

namespace statesum {
namespace {

constexpr size_t kFewestSlots = 8;

// Calls that differ only a little in their last argument tend to come together, so they lie together.
constexpr uint64_t kNeighbors = 4;

// Of the slot that has the key, or else of the vacant one that would.
size_t place_of_key(const Values& table, ValueSpan key) {
  const size_t width = key.size() + 1;
  const size_t mask = (table.size() - kFirstSlotPlace) / width - 1;
  const uint64_t last = key.back().bits() >> 1;
  uint64_t hash = mix(0, last / kNeighbors);
  for (const Value part : key.first(key.size() - 1)) hash = mix(hash, part.bits());

  for (size_t slot = (hash + last % kNeighbors) & mask;; slot = (slot + 1) & mask) {
    const Value* const entry = &table[kFirstSlotPlace + slot * width];
    if (!entry[key.size()].is_bound() || std::equal(key.begin(), key.end(), entry))
      return kFirstSlotPlace + slot * width;
  }
}

void resize(Values& table, size_t arity, size_t slots, Budget& budget) {
  const size_t size = kFirstSlotPlace + slots * (arity + 1);
  budget.reserve(static_cast<double>(size) * sizeof(Value), "the results that are remembered");
  Values larger(size);
  std::copy_n(table.begin(), kFirstSlotPlace, larger.begin());
  larger[kArityPlace] = Value::small(static_cast<int64_t>(arity));

  for (size_t place = kFirstSlotPlace; place < table.size(); place += arity + 1) {
    const ValueSpan entry(&table[place], arity + 1);
    if (entry.back().is_bound()) std::ranges::copy(entry, &larger[place_of_key(larger, entry.first(arity))]);
  }
  table = std::move(larger);
}

bool is_plain_key(const Store& store, Value value) {
  if (value.is_rational() || value.is(Type::string) || value.is(Type::none)) return true;
  return (value.is(Type::tuple) || value.is(Type::frozenset)) && value.is_constant() &&
         store.depth(value) < 4 &&
         std::ranges::all_of(store.items(value), [&](Value item) { return is_plain_key(store, item); });
}

}  // namespace

Values empty_call_table(Value function, Value kept) {
  return {function, kept, kZero, kZero};
}

bool suits_call_table(const Values& table, ValueSpan key) {
  return !key.empty() && (table[kArityPlace] == kZero || table[kArityPlace].as_small() == std::ssize(key));
}

Value find_call(const Values& table, ValueSpan key) {
  return table[kEntriesPlace] == kZero ? Value() : table[place_of_key(table, key) + key.size()];
}

// It is at most three quarters full.
void add_call(Values& table, ValueSpan key, Value result, Budget& budget) {
  const size_t slots = (table.size() - kFirstSlotPlace) / (key.size() + 1);
  const int64_t entries = table[kEntriesPlace].as_small();
  if (4 * static_cast<size_t>(entries) >= 3 * slots)
    resize(table, key.size(), std::max(2 * slots, kFewestSlots), budget);

  Value* const entry = &table[place_of_key(table, key)];
  if (!entry[key.size()].is_bound()) table[kEntriesPlace] = Value::small(entries + 1);
  *std::ranges::copy(key, entry).out = result;
}

// Python tells a lone int or str from all else that equals it.
bool make_cache_key(const Store& store, ValueSpan arguments, Values& key) {
  key.clear();
  for (const Value argument : arguments) {
    if (!argument.is_small() && !is_plain_key(store, argument)) return false;
    key.push_back(argument.is_small() ? argument : store.key(argument));
  }
  return key.size() <= kMostCachedArguments && (key.size() != 1 || !arguments[0].is(Type::boolean));
}

}  // namespace statesum
