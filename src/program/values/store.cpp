#include "program/values/store.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include "base/collections.h"
#include "base/hash.h"
#include "base/invariant.h"
#include "base/text.h"
#include "numbers/decimal.h"
#include "program/values/card_handles.h"
#include "program/values/rough.h"

namespace statesum {
namespace {

constexpr size_t kMemoCount = 1 << 11;

// Calls `visit` with the heap index of each object that this one refers to.
template <class Visit>
void for_each_reference(const Object& object, Visit visit) {
  const auto follow = [&](Value value) {
    if (value.is(Type::card)) value = pool_of(value);
    if (value.is_on_heap()) visit(static_cast<uint32_t>(value.payload()));
  };
  follow(object.extra);
  std::ranges::for_each(object.items, follow);
}

// By type, where the name depends on nothing else.
constexpr auto kTypeNames = [] {
  std::array<std::string_view, UINT8_MAX + 1> names;
  names.fill("object");
  const auto name = [&](std::string_view text, std::initializer_list<Type> types) {
    for (const Type type : types) names[static_cast<size_t>(type)] = text;
  };

  using enum Type;
  name("int", {integer, big_integer, linear, index});
  name("float", {fraction, real, rough, infinity, uniform, statistic, tally, increment});
  name("None", {none});
  name("bool", {boolean});
  name("ellipsis", {ellipsis});
  name("str", {string, phrase});
  name("tuple", {tuple});
  name("frozenset", {frozenset});
  name("range", {range});
  name("slice", {slice});
  name("module", {module});
  name("function", {builtin, function, method});
  name("list", {list, sink, sample});
  name("deque", {deque});
  name("set", {set});
  name("dict view", {view});
  name("iterator", {iterator});
  name("class", {user_class});
  name("instance", {instance, record});
  name("ndarray", {array});
  name("numpy.generic", {scalar});
  name("exception", {exception});
  return names;
}();

}  // namespace

Store::Store(Budget& budget) : budget_(&budget), constant_ids_(budget), memos_(kMemoCount) {}

// Gives the index of the item that is the `same`, or else the index at which the caller must add it.
template <class Item, class Same>
uint32_t Store::intern(std::deque<Item>& pool, Type type, uint64_t hash, Same same) {
  hash = hash << 8 | static_cast<uint64_t>(type);
  const auto [first, last] = by_hash_.equal_range(hash);
  for (auto entry = first; entry != last; ++entry) {
    if (same(pool[entry->second])) return entry->second;
  }
  budget_->poll();
  return by_hash_.emplace(hash, static_cast<uint32_t>(pool.size()))->second;
}

Value Store::integer(const Integer& number) {
  if (number.fits_slong_p() && Value::fits(number.get_si())) return Value::small(number.get_si());
  return rational(Rational(number));
}

Value Store::rational(const Rational& number) {
  const Integer& numerator = number.get_num();
  if (is_whole(number) && numerator.fits_slong_p() && Value::fits(numerator.get_si())) {
    return Value::small(numerator.get_si());
  }
  if (bit_length(number) > kMostIntegerBits) throw too_large("this number has more than 2**30 bits");

  const uint32_t index = intern(rationals_, Type::fraction, hash_of(number),
                                [&](const Rational& known) { return known == number; });
  if (index == rationals_.size()) rationals_.push_back(number);
  return Value::of(is_whole(number) ? Type::big_integer : Type::fraction, index);
}

Value Store::real(const Interval& bounds) {
  if (bounds.is_point() && abs(bounds.low_dyadic().exponent) < bounds.bits()) {
    return rational(statesum::to_rational(bounds.low_dyadic()));
  }
  const uint32_t index =
      intern(reals_, Type::real, bounds.hash(), [&](const Interval& known) { return known == bounds; });
  if (index == reals_.size()) reals_.push_back(bounds);
  return Value::of(Type::real, index);
}

Value Store::number(const Quantity& quantity) {
  if (quantity.is_infinite()) return Value::infinity(*quantity.sign());
  return quantity.is_exact() ? rational(quantity.exact()) : real(quantity.bounds());
}

Value Store::string(std::string_view text) {
  const uint32_t index =
      intern(strings_, Type::string, hash_bytes(text), [&](const Text& known) { return known.text == text; });
  if (index == strings_.size()) strings_.push_back({std::string(text), count_characters(text)});
  return Value::of(Type::string, index);
}

Value Store::immutable(Type type, ValueSpan items, uint32_t tag) {
  const bool is_short_lived = type == Type::tuple || type == Type::scalar || type == Type::record;
  const auto is_lasting = [&](Value item) {
    return item.is_constant() && !(is_short_lived && item.is(Type::rough));
  };
  if (std::ranges::all_of(items, is_lasting)) return constant(type, items, tag);

  const Value value = allocate(type, items);
  edit(value).tag = tag;
  return value;
}

Integer Store::to_integer(Value value) const {
  return value.is_word() ? Integer(gmp_word(value.as_word())) : rationals_[value.payload()].get_num();
}

Rational Store::to_rational(Value value) const {
  if (value.is(Type::rough)) return {double_of_rough(value)};
  return value.is_word() ? Rational(gmp_word(value.as_word())) : rationals_[value.payload()];
}

Quantity Store::to_quantity(Value value) const {
  if (value.is(Type::infinity)) return Quantity::infinity(value == Value::infinity(1) ? 1 : -1);
  return value.is(Type::real) ? Quantity(reals_[value.payload()]) : Quantity(to_rational(value));
}

double Store::to_double(Value number) const {
  if (number.is(Type::rough)) return double_of_rough(number);
  if (number.is_word()) return static_cast<double>(number.as_word());
  if (number.is(Type::infinity)) return number == Value::infinity(1) ? HUGE_VAL : -HUGE_VAL;
  if (number.is(Type::real)) return reals_[number.payload()].low_double();

  // GMP leaves an overflow to the system.
  const Rational& exact = rationals_[number.payload()];
  const bool overflows = bit_length(exact.get_num()) > bit_length(exact.get_den()) + 1023;
  return overflows ? sgn(exact) * HUGE_VAL : exact.get_d();
}

Value Store::key(Value value) const {
  if (value.is_word()) return Value::small(value.as_word());
  return value.is_object() ? constants_[value.payload()]->key : value;
}

Value Store::allocate(Type type, ValueSpan items, Flavor flavor) {
  uint32_t index = heap_size_;
  ++allocations_;
  if (!free_indexes_.empty()) {
    index = take_last(free_indexes_);
  } else if (heap_size_++ == heap_.size()) {
    budget_->poll();
    heap_.push_back(std::make_unique<HeapObject>());
  }

  HeapObject& slot = *heap_[index];
  if (!slot.index.empty()) slot.index.clear();
  slot.object.type = type;
  slot.object.flavor = flavor;
  slot.object.scrambled = false;
  slot.object.is_sealed = false;
  slot.object.tag = 0;
  slot.object.counter = 0;
  slot.object.extra = Value();
  slot.object.items.assign(items.begin(), items.end());
  return Value::on_heap(type, index);
}

Object& Store::edit(Value value) {
  STATESUM_INVARIANT(value.is_on_heap() && value.payload() < heap_size_);
  HeapObject& slot = *heap_[value.payload()];
  if (slot.frozen) throw WrongGuess{WrongGuess::Kind::object_changes, static_cast<uint32_t>(value.payload())};
  if (slot.object.is_sealed) has_broken_seal_ = true;
  if (slot.object.type == Type::list && slot.object.extra.is_object()) {
    // Tokens of that domain index it, and this change may not treat them alike; see operations/slots.h.
    if (slot.object.extra.is(Type::range))
      throw WrongGuess{
          .kind = WrongGuess::Kind::value_is_read, .type = Type::token, .value = slot.object.extra};
    // It may no longer hold what it was shuffled with; see cards/reshuffles.h.
    slot.object.extra = Value::of(Type::marker, object(slot.object.extra).tag);
  }
  return slot.object;
}

Object& Store::edit_keys(Value container) {
  Object& object = edit(container);
  if (!key_index(container).empty()) key_index(container).clear();
  reshaped_ = container;
  return object;
}

void Store::expect_items(double count) const {
  if (count > kMostItems) {
    throw too_large(fmt::format("this would hold {:.9g} items, and the size limit is 10**8", count));
  }
  budget_->reserve(count * sizeof(Value), "this value");
}

void Store::freeze() {
  base_size_ = heap_size_;
  free_indexes_.clear();
  for (uint32_t index = 0; index < base_size_; ++index) heap_[index]->frozen = true;
}

std::vector<bool> Store::reachable(std::vector<uint32_t> pending) const {
  std::vector<bool> reached(heap_size_);
  while (!pending.empty()) {
    const uint32_t index = take_last(pending);
    if (reached[index]) continue;
    reached[index] = true;
    for_each_reference(heap_[index]->object, [&](uint32_t next) { pending.push_back(next); });
  }
  return reached;
}

void Store::thaw(std::span<const uint32_t> indexes) {
  std::vector<std::vector<uint32_t>> holders(base_size_);
  for (uint32_t index = 0; index < base_size_; ++index) {
    for_each_reference(heap_[index]->object, [&](uint32_t held) { holders[held].push_back(index); });
  }

  // A list that changes itself, as a deck does, leaves its items as they are.
  std::vector<uint32_t> pending;
  for (const uint32_t index : indexes) {
    if (std::exchange(heap_[index]->frozen, false))
      pending.insert(pending.end(), holders[index].begin(), holders[index].end());
  }
  std::vector<bool> is_seen(base_size_);
  while (!pending.empty()) {
    const uint32_t index = take_last(pending);
    if (is_seen[index]) continue;
    is_seen[index] = true;
    heap_[index]->frozen = false;

    pending.insert(pending.end(), holders[index].begin(), holders[index].end());
    const Object& object = heap_[index]->object;
    if ((object.type == Type::list && !object.scrambled) || object.type == Type::dict) {
      for_each_reference(object, [&](uint32_t held) { pending.push_back(held); });
    }
  }
}

void Store::collect_garbage(ValueSpan roots) {
  std::vector<uint32_t> starts;
  for_each_reference({.items = {roots.begin(), roots.end()}},
                     [&](uint32_t index) { starts.push_back(index); });

  const std::vector<bool> reached = reachable(std::move(starts));
  free_indexes_.clear();
  uint64_t live_items = 0;
  for (uint32_t index = 0; index < heap_size_; ++index) {
    live_items += reached[index] ? heap_[index]->object.items.size() : 0;
    if (reached[index]) continue;
    heap_[index]->object = {};
    free_indexes_.push_back(index);
  }

  constexpr uint64_t kItemsPerPause = 1 << 16;
  pauses_to_skip_ = live_items / kItemsPerPause;
  allocations_ = 0;
}

bool Store::is_worth_collecting() {
  constexpr uint64_t kFewAllocations = 256;
  return allocations_ > kFewAllocations || pauses_to_skip_-- == 0;
}

void Store::Interlude::exchange() {
  std::swap(budget_, store_.budget_);
  std::swap(host_, store_.host_);
  std::swap(scalar_guesses_, store_.scalar_guesses_);
  std::swap(heap_, store_.heap_);
  std::swap(free_indexes_, store_.free_indexes_);
  std::swap(heap_size_, store_.heap_size_);
  std::swap(base_size_, store_.base_size_);
  std::swap(reshaped_, store_.reshaped_);
}

Store::Memo& Store::memo(uint64_t operation, Value left, Value right) {
  return memos_[mix(left.bits() * 31 + operation, right.bits() << 24) % kMemoCount];
}

std::string_view type_name(const Store& store, Value value) {
  if (value.is(Type::histogram)) return type_name(store, store.items(value)[0]);
  if (value.is(Type::history)) return store.object(value).flavor == Flavor::text ? "str" : "list";
  if (value.is(Type::numeral)) return store.object(value).flavor == Flavor::text ? "str" : "int";
  if (value.is(Type::bit_set)) return store.object(value).flavor == Flavor::keys ? "set" : "list";
  if (value.is(Type::lattice)) return std::array{"grid", "tiling", "edges"}.at(store.object(value).tag);
  if (!value.is(Type::dict) && !value.is(Type::bins)) return kTypeNames[static_cast<size_t>(value.type())];

  const Flavor flavor = store.object(value).flavor;
  if (flavor == Flavor::ordered_dict) return "OrderedDict";
  return flavor == Flavor::counter ? "Counter" : flavor == Flavor::default_dict ? "defaultdict" : "dict";
}

}  // namespace statesum
