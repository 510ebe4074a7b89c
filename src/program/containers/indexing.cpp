#include "program/containers/indexing.h"

#include <algorithm>

#include "base/text.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/values/numeric.h"
#include "program/values/printing.h"
#include "program/values/ranges.h"

namespace statesum {
namespace {

bool is_given(Value bound) {
  return bound.is_bound() && !bound.is(Type::none);
}

SliceRange resolve(Store& store, Value sequence, Value slice) {
  const Values& bounds = store.items(slice);
  return resolve_slice(store, length(store, sequence), bounds[0], bounds[1], bounds[2]);
}

Value substring(Store& store, Value string, SliceRange range) {
  const std::string_view text = store.text(string);
  std::string result;
  if (store.characters(string) == text.size()) {
    for (int64_t i = 0; i < range.count; ++i) result += text[range[i]];
  } else {
    const std::vector<std::string_view> characters = split_characters(text);
    for (int64_t i = 0; i < range.count; ++i) result += characters[range[i]];
  }
  return store.string(result);
}

Value get_slice(Store& store, Value sequence, Value slice) {
  const SliceRange range = resolve(store, sequence, slice);
  if (sequence.is(Type::string)) return substring(store, sequence, range);
  if (sequence.is(Type::range)) {
    return make_range(store, range_item(store, sequence, range.start),
                      range_item(store, sequence, range[range.count]),
                      product_of(store, store.items(sequence)[2], Value::small(range.step)));
  }

  Values picked(range.count);
  for (int64_t i = 0; i < range.count; ++i) picked[i] = store.items(sequence)[range[i]];
  return sequence.is(Type::list) ? store.list(picked) : store.tuple(picked);
}

void set_slice(Store& store, Value list, Value slice, Value iterable) {
  const SliceRange range = resolve(store, list, slice);
  const Values given = elements(store, iterable);
  Values& items = store.edit(list).items;

  if (range.step == 1) {
    store.expect_items(static_cast<double>(items.size() + given.size() - range.count));
    const auto gap = items.erase(items.begin() + range.start, items.begin() + range[range.count]);
    items.insert(gap, given.begin(), given.end());
    return;
  }
  if (std::ssize(given) != range.count) {
    throw value_error("cannot assign {} items to a stepped slice of {}", given.size(), range.count);
  }
  for (int64_t i = 0; i < range.count; ++i) items[range[i]] = given[i];
}

void expect_changeable(Store& store, Value container, Value index) {
  if (container.is(Type::list) || (container.is(Type::deque) && !index.is(Type::slice))) return;
  if (container.is(Type::lattice)) throw type_error("a lattice is read-only once it is drawn");
  const bool is_immutable = container.is(Type::tuple) || container.is(Type::string);
  throw type_error("the items of {} cannot be changed", described(store, container))
      .with_help(is_immutable ? "make a list of it first: list(...)" : "");
}

}  // namespace

size_t checked_index(Store& store, Value sequence, Value index) {
  const int64_t size = length(store, sequence);
  const int64_t position = expect_word(store, index, "an index");
  if (position < -size || position >= size) {
    const std::string_view type = type_name(store, sequence);
    if (size == 0)
      throw raised("IndexError", "index {} is out of range: the {} is empty", brief(store, index), type);
    throw raised("IndexError", "index {} is out of range: the {} has indexes 0 to {}", brief(store, index),
                 type, size - 1);
  }
  return position < 0 ? position + size : position;
}

SliceRange resolve_slice(const Store& store, int64_t size, Value start, Value stop, Value step) {
  const int64_t stride = is_given(step) ? expect_word(store, step, "a slice's step") : 1;
  if (stride == 0) throw value_error("a slice's step cannot be zero");

  const int64_t lowest = stride < 0 ? -1 : 0;
  const int64_t highest = size + lowest;
  const auto end = [&](Value bound, int64_t otherwise) {
    if (!is_given(bound)) return otherwise;
    const int64_t position = expect_word(store, bound, "a slice's bound");
    return std::clamp(position < 0 ? position + size : position, lowest, highest);
  };

  const int64_t first = end(start, stride < 0 ? highest : lowest);
  const int64_t last = end(stop, stride < 0 ? lowest : highest);
  const int64_t distance = stride < 0 ? first - last : last - first;
  return {first, stride, distance > 0 ? (distance - 1) / std::abs(stride) + 1 : 0};
}

Raised key_error(const Store& store, Value key) {
  return raised("KeyError", "there is no {} here", brief(store, key));
}

Value get_item(Store& store, Value container, Value index) {
  if (container.is(Type::dict)) {
    if (const std::optional<Value> found = dict_get(store, container, index)) return *found;
    if (store.object(container).flavor == Flavor::counter) return Value::small(0);
    throw raised("KeyError", "the dict has no key {}", brief(store, index));
  }

  const bool sliceable = container.is(Type::list) || container.is(Type::tuple) ||
                         container.is(Type::string) || container.is(Type::range);
  if (!sliceable && !container.is(Type::deque)) {
    throw type_error("{} cannot be indexed", described(store, container))
        .with_help(
            container.is(Type::none) ? "shuffle, sort, reverse and append change their list and return None"
            : has_length(container) || container.is(Type::iterator) ? "make a list of it first: list(...)"
                                                                    : "");
  }
  if (sliceable && index.is(Type::slice)) return get_slice(store, container, index);

  const auto position = static_cast<int64_t>(checked_index(store, container, index));
  if (container.is(Type::string)) return substring(store, container, {position, 1, 1});
  if (container.is(Type::range)) return range_item(store, container, position);
  return store.items(container)[position];
}

void set_item(Store& store, Value container, Value index, Value value) {
  if (container.is(Type::dict)) return dict_set(store, container, index, value);

  expect_changeable(store, container, index);
  if (index.is(Type::slice)) return set_slice(store, container, index, value);
  store.edit(container).items[checked_index(store, container, index)] = value;
}

void delete_item(Store& store, Value container, Value index) {
  if (container.is(Type::dict)) {
    const bool removed = dict_remove(store, container, index).has_value();
    if (!removed && store.object(container).flavor != Flavor::counter) throw key_error(store, index);
    return;
  }

  expect_changeable(store, container, index);
  const SliceRange range =
      index.is(Type::slice) ? resolve(store, container, index)
                            : SliceRange{static_cast<int64_t>(checked_index(store, container, index)), 1, 1};
  Values& items = edit_members(store, container, store.items(container).size() - range.count).items;
  for (int64_t i = 0; i < range.count; ++i) items[range[i]] = Value();
  std::erase(items, Value());
}

}  // namespace statesum
