#include "program/containers/sequences.h"

#include "base/text.h"
#include "program/containers/arrays.h"
#include "program/containers/attributes.h"
#include "program/values/errors.h"
#include "program/values/numeric.h"
#include "program/values/orders.h"
#include "program/values/printing.h"
#include "program/values/ranges.h"
#include "program/values/tokens.h"

namespace statesum {
namespace {

// A loop over a dict, set or deque keeps the container's size above these bits of its position.
constexpr int kSizeShift = 30;

// This bit of such a position says that the container has been reshaped since the loop began.
constexpr int64_t kIsDisturbed = int64_t{1} << 60;

bool is_watched(Value source) {
  return source.is(Type::dict) || source.is(Type::view) || source.is(Type::set) || source.is(Type::deque);
}

std::optional<Value> next_in_range(Store& store, Value range, Value& position) {
  const Values& bounds = store.items(range);
  if (compare_numbers(store, position, bounds[1]) != -sign_of(store, bounds[2])) return std::nullopt;
  return std::exchange(position, sum_of(store, position, bounds[2]));
}

std::optional<Value> next_character(Store& store, Value string, Value& position) {
  const std::string_view text = store.text(string);
  const auto start = static_cast<size_t>(position.as_small());
  if (start >= text.size()) return std::nullopt;

  size_t end = start + 1;
  while (end < text.size() && !starts_character(text[end])) ++end;
  position = Value::small(static_cast<int64_t>(end));
  return store.string(text.substr(start, end - start));
}

std::optional<Value> next_in_watched(Store& store, Value source, Value& position) {
  expect_no_token_order(store, source);
  const int64_t size = length(store, source);
  const bool is_disturbed = (position.as_small() & kIsDisturbed) != 0;
  if (is_disturbed && source.is(Type::deque))
    throw raised("RuntimeError", "the deque changed during a loop over it");
  if (size != (position.as_small() & ~kIsDisturbed) >> kSizeShift) {
    throw raised("RuntimeError", "the {} changed size during a loop over it", type_name(store, source))
        .with_help("loop over a copy: `for item in list(...)`");
  }
  if (is_disturbed) {
    throw unsupported(
        fmt::format("replacing the members of a {} during a loop over it", type_name(store, source)))
        .help("loop over a copy: `for item in list(...)`");
  }
  const int64_t index = position.as_small() - (size << kSizeShift);
  if (index == size) return std::nullopt;

  position = Value::small(position.as_small() + 1);
  if (source.is(Type::dict)) return store.items(source)[2 * index];
  if (!source.is(Type::view)) return store.items(source)[index];

  const Value* entry = &store.items(store.items(source)[0])[2 * index];
  const Flavor flavor = store.object(source).flavor;
  return flavor == Flavor::items ? store.pair(entry[0], entry[1]) : entry[flavor == Flavor::keys ? 0 : 1];
}

std::optional<Value> next_from_iterator(Store& store, Value iterator) {
  expect_order(store, iterator);
  Values& state = store.edit(iterator).items;
  if (state.empty()) return std::nullopt;
  if (state.size() == 1) throw unsupported("going on with an iterator of the library after it has raised");

  const std::optional<Value> item = next_item(store, state[0], state[1]);
  if (!item) state.clear();
  return item;
}

}  // namespace

bool has_length(Value value) {
  return value.is(Type::list) || value.is(Type::tuple) || value.is(Type::string) || value.is(Type::range) ||
         value.is(Type::frozenset) || is_watched(value);
}

int64_t length(Store& store, Value value) {
  if (!has_length(value)) throw type_error("{} has no len()", described(store, value));
  if (value.is(Type::string)) return static_cast<int64_t>(store.characters(value));
  if (value.is(Type::view)) return length(store, store.items(value)[0]);
  if (value.is(Type::range)) {
    const Value size = range_length(store, value);
    if (!size.is_small()) throw too_large(fmt::format("{} has too many items", brief(store, value)));
    return size.as_small();
  }
  return static_cast<int64_t>(store.items(value).size()) / (value.is(Type::dict) ? 2 : 1);
}

Value plain_position(Value source, Value position) {
  return is_watched(source) ? Value::small(position.as_small() & ((int64_t{1} << kSizeShift) - 1)) : position;
}

Value first_position(Store& store, Value source) {
  if (source.is(Type::range)) return store.items(source)[0];
  if (is_watched(source)) return Value::small(length(store, source) << kSizeShift);
  if (has_length(source) || source.is(Type::iterator) || source.is(Type::array)) return Value::small(0);

  if (has_attributes(source))
    throw unsupported("looping over an instance in this place").help("wrap it in list(...)");
  throw type_error("{} is not iterable", described(store, source))
      .with_help(source.is_integer() ? "to repeat something n times, loop over range(n)" : "");
}

std::optional<Value> next_item(Store& store, Value source, Value& position) {
  if (source.is(Type::range)) return next_in_range(store, source, position);
  if (source.is(Type::string)) return next_character(store, source, position);
  if (source.is(Type::iterator)) return next_from_iterator(store, source);
  if (is_watched(source)) return next_in_watched(store, source, position);
  if (source.is(Type::array)) {
    const int64_t index = std::exchange(position, Value::small(position.as_small() + 1)).as_small();
    return array_item(store, source, index);
  }

  // The list may have been scrambled or forgotten since the loop began.
  expect_order(store, source);
  const Values& items = store.items(source);
  const int64_t index = position.as_small();
  if (index >= std::ssize(items)) return std::nullopt;
  position = Value::small(index + 1);
  return items[index];
}

void disturb_loop(const Store& store, Value source, Value& position, Value reshaped) {
  if (source.is(Type::view)) source = store.items(source)[0];
  if (source == reshaped && position.is_small()) position = Value::small(position.as_small() | kIsDisturbed);
}

Object& edit_members(Store& store, Value container, size_t new_size) {
  const bool is_reshaped = is_watched(container) && new_size != store.items(container).size();
  return is_reshaped ? store.edit_keys(container) : store.edit(container);
}

Values elements(Store& store, Value iterable) {
  iterable = plain_of(store, iterable);
  if (iterable.is(Type::list) || iterable.is(Type::tuple) || iterable.is_set()) return store.items(iterable);
  if (is_generator(store, iterable))
    throw unsupported("a generator in this place").help("wrap it in list(...)");

  constexpr size_t kItemsPerPoll = 4096;
  Values items;
  Value position = first_position(store, iterable);
  if (has_length(iterable)) {
    store.expect_items(static_cast<double>(length(store, iterable)));
    items.reserve(length(store, iterable));
  }
  while (const std::optional<Value> item = next_item(store, iterable, position)) {
    if (items.size() == items.capacity()) store.expect_items(static_cast<double>(items.size()) + 1);
    items.push_back(*item);
    if (items.size() % kItemsPerPoll == 0) store.budget().poll();
  }
  return items;
}

bool is_generator(const Store& store, Value value) {
  return value.is(Type::iterator) && store.object(value).flavor != Flavor::plain;
}

void append_items(Store& store, Value sequence, ValueSpan items) {
  const size_t size = store.items(sequence).size() + items.size();
  Object& object = sequence.is(Type::deque) ? edit_members(store, sequence, size) : store.edit(sequence);
  if (size > object.items.capacity() || size > kMostItems) store.expect_items(static_cast<double>(size));
  object.items.insert(object.items.end(), items.begin(), items.end());

  if (object.extra.is_small() && std::ssize(object.items) > object.extra.as_small()) {
    object.items.erase(object.items.begin(), object.items.end() - object.extra.as_small());
  }
}

Value shallow_copy(Store& store, Value container) {
  const Value copy = store.allocate(container.type());
  (store.edit(copy) = store.object(container)).is_sealed = false;
  return copy;
}

}  // namespace statesum
