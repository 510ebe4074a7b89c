// Interns the values that never change, each with the key under which it is equal to others.
#include <algorithm>
#include "base/collections.h"
#include "base/invariant.h"
#include "program/values/records.h"
#include "program/values/store.h"

namespace statesum {
namespace {

// Equal ranges have one form: no step unless there are two items, and a stop just past the last.
Values shortest_form_of_range(Store& store, const Values& parts) {
  const Integer start = store.to_integer(parts[0]);
  const Integer step = store.to_integer(parts[2]);
  const Integer reach = (store.to_integer(parts[1]) - start) * sgn(step) - 1;
  if (reach < 0) return {Value::small(0), Value::small(0), Value::small(1)};
  if (reach < abs(step)) return {parts[0], store.integer(Integer(start + 1)), Value::small(1)};
  return {parts[0], store.integer(Integer(start + reach / abs(step) * step + sgn(step))), parts[2]};
}

}  // namespace

Value Store::constant(Type type, ValueSpan items, uint32_t tag) {
  STATESUM_INVARIANT(std::ranges::none_of(items, &Value::is_on_heap));
  // A long one is copied into the key, the table of keys, and twice into the object.
  constexpr size_t kManyItems = 1 << 15;
  if (items.size() > kManyItems)
    budget_->reserve(4.0 * static_cast<double>(items.size_bytes()), "this value");

  const uint64_t header = uint64_t{tag} << 8 | static_cast<uint64_t>(type);
  scratch_key_.assign(reinterpret_cast<const char*>(&header), sizeof header);
  scratch_key_.append(reinterpret_cast<const char*>(items.data()), items.size_bytes());
  const uint32_t index = constant_ids_.intern(scratch_key_);
  const Value value = Value::of(type, index);
  if (index < constants_.size()) return value;

  std::optional<Budget::Overtime> until_whole(*budget_);
  const Object object = {.type = type, .tag = tag, .items = {items.begin(), items.end()}};
  Constant& added = *constants_.emplace_back(std::make_unique<Constant>(Constant{object, value}));
  for (const Value item : items) added.depth = std::max(added.depth, depth(item) + 1);
  if (type == Type::scalar) {
    added.key = key(items[0]);
  } else if (const Value plain = plain_of(*this, value); plain != value) {
    added.key = key(plain);
  } else if (type == Type::range && std::ranges::all_of(items, &Value::is_integer)) {
    added.key = constant(type, shortest_form_of_range(*this, object.items), tag);
  } else if (std::ranges::any_of(items, [&](Value item) { return key(item) != item; })) {
    const Values keys = mapped(object.items, [&](Value item) { return key(item); });
    added.key = constant(type, keys, tag);
  }

  until_whole.reset();
  budget_->poll();
  return value;
}

}  // namespace statesum
