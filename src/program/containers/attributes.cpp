#include "program/containers/attributes.h"

#include "base/text.h"

namespace statesum {
namespace {

// Where the name is or belongs. Attributes are kept in the order of their names' bits, so equal objects look
// alike.
size_t place_of(const Values& items, Value name) {
  size_t place = 0;
  while (place < items.size() && items[place].bits() < name.bits()) place += 2;
  return place;
}

}  // namespace

std::optional<Value> own_attribute(const Store& store, Value owner, Value name) {
  const Values& items = store.items(owner);
  const size_t place = place_of(items, name);
  return place < items.size() && items[place] == name ? std::optional(items[place + 1]) : std::nullopt;
}

Value class_of(const Store& store, Value owner) {
  return owner.is(Type::instance) ? store.object(owner).extra : owner;
}

Raised no_attribute(const Store& store, Value owner, Value name) {
  std::vector<std::string> known;
  for (const Value holder : {owner, class_of(store, owner)}) {
    const Values& items = store.items(holder);
    for (size_t place = 0; place < items.size(); place += 2) known.emplace_back(store.text(items[place]));
  }

  Raised error = raised("AttributeError", "this {} has no attribute `{}`",
                        store.text(store.object(class_of(store, owner)).extra), store.text(name))
                     .with_help(did_you_mean(store.text(name), known));
  if (store.text(name).starts_with("__")) error.catchable_as("");
  return error;
}

uint32_t method_tag(const Store& store, Value value) {
  return value.is(Type::method) ? store.object(value).tag : 0;
}

std::optional<Value> find_attribute(const Store& store, Value owner, Value name) {
  const std::optional<Value> own = own_attribute(store, owner, name);
  return own ? own : own_attribute(store, class_of(store, owner), name);
}

void write_attribute(Store& store, Value owner, Value name, Value value) {
  const bool is_there = own_attribute(store, owner, name).has_value();
  if (!is_there && !value.is_bound()) throw no_attribute(store, owner, name);
  if (owner.is(Type::instance) &&
      method_tag(store, find_attribute(store, owner, name).value_or(Value())) == kProperty) {
    throw raised("AttributeError", "the property `{}` cannot be set", store.text(name));
  }

  Values& items = store.edit(owner).items;
  auto place = items.begin() + static_cast<ptrdiff_t>(place_of(items, name));
  if (is_there) place = items.erase(place, place + 2);
  if (value.is_bound()) items.insert(place, {name, value});
}

void refuse_special_comparison(Store& store, Value left, Value right, std::string_view name) {
  for (const Value operand : {left, right}) {
    if (operand.is(Type::array)) throw unsupported("comparing arrays within other containers");
    if (operand.is(Type::instance) && find_attribute(store, operand, store.string(name))) {
      throw unsupported(fmt::format("calling `{}` from within a built-in", name))
          .help("use the operator itself, or a `key=`");
    }
  }
}

}  // namespace statesum
