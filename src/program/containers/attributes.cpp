#include "program/containers/attributes.h"

#include <algorithm>
#include <set>

#include "base/collections.h"
#include "base/text.h"
#include "program/values/card_handles.h"

namespace statesum {
namespace {

// Where the name is or belongs. Attributes are kept in the order of their names' bits, so equal objects look
// alike.
size_t place_of(const Values& items, Value name) {
  size_t place = 0;
  while (place < items.size() && items[place].bits() < name.bits()) place += 2;
  return place;
}

// The object whose items are the owner's attributes, unless that is a record with fields.
Value holder_of(const Store& store, Value owner) {
  if (!is_record_of(store, owner, Shape::Kind::member)) return owner;
  return store.items(
      *own_attribute(store, class_of(store, owner), kHolders))[store.items(owner)[0].as_small()];
}

void add_names(const Store& store, Value owner, std::vector<std::string>& names) {
  const Value holder = holder_of(store, owner);
  const bool has_fields = holder.is(Type::record);
  const ValueSpan items = has_fields ? shape_of(store, holder).fields : ValueSpan(store.items(holder));
  for (size_t place = 0; place < items.size(); place += has_fields ? 1 : 2) {
    if (items[place].is(Type::string)) names.emplace_back(store.text(items[place]));
  }
}

}  // namespace

uint32_t method_tag(const Store& store, Value value) {
  return value.is(Type::method) ? store.object(value).tag : 0;
}

bool may_hold_instances(const Store& store, Value value) {
  if (value.is_constant() && !value.is_object()) return false;
  Values pending = {value};
  for (std::set<uint64_t> seen; !pending.empty();) {
    value = take_last(pending);
    if (is_instance(value) || value.is(Type::history) || value.is(Type::alike) || value.is(Type::spent))
      return true;
    if (value.is(Type::card)) value = pool_of(value);
    const bool is_closed = value.is(Type::iterator) || value.is(Type::function) || value.is(Type::linear) ||
                           value.is(Type::user_class);
    if (!value.is_object() || is_closed || !seen.insert(value.bits()).second) continue;
    pending.insert(pending.end(), store.items(value).begin(), store.items(value).end());
  }
  return false;
}

Value class_of(const Store& store, Value owner) {
  if (owner.is(Type::record))
    return store.items(store.host().record_classes())[shape_of(store, owner).class_number];
  return owner.is(Type::instance) ? store.object(owner).extra : owner;
}

std::string_view class_name(const Store& store, Value owner) {
  return store.text(store.items(store.items(class_of(store, owner))[1])[0]);
}

ValueSpan ancestors_of(const Store& store, Value owner) {
  return ValueSpan(store.items(store.items(class_of(store, owner))[1])).subspan(1);
}

std::optional<Value> own_attribute(const Store& store, Value owner, Value name) {
  owner = holder_of(store, owner);
  const Values& items = store.items(owner);
  if (owner.is(Type::record)) {
    const ValueSpan fields = shape_of(store, owner).fields;
    const auto field = std::ranges::find(fields, name);
    return field != fields.end() ? std::optional(items[field - fields.begin()]) : std::nullopt;
  }
  const size_t place = place_of(items, name);
  return place < items.size() && items[place] == name ? std::optional(items[place + 1]) : std::nullopt;
}

std::optional<Value> class_attribute(const Store& store, Value owner, Value name, Value after) {
  const Value nearest = class_of(store, owner);
  std::optional<Value> found = after.is_bound() ? std::nullopt : own_attribute(store, nearest, name);
  if (found) return found;

  bool counts = !after.is_bound() || after == nearest;
  for (const Value ancestor : ancestors_of(store, nearest)) {
    if (counts) found = own_attribute(store, ancestor, name);
    if (found) break;
    counts |= ancestor == after;
  }
  return found;
}

std::optional<Value> find_attribute(const Store& store, Value owner, Value name) {
  const std::optional<Value> own = own_attribute(store, owner, name);
  return own ? own : class_attribute(store, owner, name);
}

void insert_attribute(Values& items, Value name, Value value) {
  items.insert(items.begin() + static_cast<ptrdiff_t>(place_of(items, name)), {name, value});
}

void write_attribute(Store& store, Value owner, Value name, Value value) {
  const Value holder = holder_of(store, owner);
  if (holder.is(Type::record) || !holder.is_on_heap())
    throw unsupported(fmt::format("changing `{}` of this {}", store.text(name), class_name(store, owner)));
  const bool is_there = own_attribute(store, holder, name).has_value();
  if (!is_there && !value.is_bound()) throw no_attribute(store, owner, name);

  Values& items = store.edit(holder).items;
  const auto place = items.begin() + static_cast<ptrdiff_t>(place_of(items, name));
  if (!is_there) {
    items.insert(place, {name, value});
  } else if (value.is_bound()) {
    place[1] = value;
  } else {
    items.erase(place, place + 2);
  }
}

// Python gives objects more names with an underscore than statesum does. So it does to the library's classes,
// which say so by `__is_partial__`.
Raised no_attribute(const Store& store, Value owner, Value name) {
  std::vector<std::string> known;
  add_names(store, owner, known);
  add_names(store, class_of(store, owner), known);
  for (const Value ancestor : ancestors_of(store, owner)) add_names(store, ancestor, known);
  const std::string_view text = store.text(name);
  const bool has_library_base = !std::ranges::all_of(ancestors_of(store, owner), &Value::is_on_heap);
  const bool is_unsure = text.starts_with(has_library_base ? "_" : "__") ||
                         std::ranges::count(known, "__is_partial__") > 0 ||
                         (owner.is(Type::user_class) && (has_library_base || text == "mro"));

  Raised error = raised("AttributeError", "this {} has no attribute `{}`", class_name(store, owner), text)
                     .with_help(did_you_mean(text, known));
  if (is_unsure) error.catchable_as("");
  return error;
}

NeedsMethod::NeedsMethod(std::string_view name)
    : Failure(unsupported(fmt::format("calling `{}` from within this built-in", name))
                  .help("use the operator itself, or a `key=`")) {}

void refuse_special_comparison(Store& store, Value left, Value right, std::string_view name) {
  for (const Value operand : {left, right}) {
    if (operand.is(Type::array)) throw unsupported("comparing arrays within other containers");
    if (operand.is(Type::instance) && class_attribute(store, operand, store.string(name)))
      throw NeedsMethod(name);
  }
}

}  // namespace statesum
