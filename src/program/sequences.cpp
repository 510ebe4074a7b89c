#include "program/sequences.h"

#include <algorithm>
#include <numeric>

#include "program/arrays.h"
#include "program/compare.h"
#include "program/errors.h"
#include "program/history.h"
#include "program/mappings.h"
#include "program/numeric.h"
#include "program/printing.h"
#include "program/scalars.h"
#include "program/tokens.h"

namespace statesum {
namespace {

// A loop over a dict, set or deque keeps the container's size above these bits of its position.
constexpr int kSizeShift = 30;

// This bit of such a position says that the container has been reshaped since the loop began.
constexpr int64_t kIsDisturbed = int64_t{1} << 60;

bool is_watched(Value source) {
  return source.is(Type::dict) || source.is(Type::view) || source.is(Type::set) || source.is(Type::deque);
}

bool range_contains(Store& store, Value range, Value item) {
  item = bare(store, item);
  if (item.is(Type::real) || item.is(Type::uniform))
    throw unsupported("looking for a real number in a range");
  if (is_token(item) && domain_of(item) != range) reject_token(item);
  if (!item.is_integer()) return is_token(item);

  const Values& bounds = store.items(range);
  const int direction = sign_of(store, bounds[2]);
  if (compare_numbers(store, item, bounds[0]) == -direction) return false;
  if (compare_numbers(store, item, bounds[1]) != -direction) return false;
  return bounds[2] == Value::small(1) ||
         calculate(store, Operator::modulo, difference_of(store, item, bounds[0]), bounds[2]) ==
             Value::small(0);
}

bool view_contains(Store& store, Value view, Value item) {
  const Value dict = store.items(view)[0];
  if (store.object(view).flavor == Flavor::keys) return dict_get(store, dict, item).has_value();
  return std::ranges::any_of(elements(store, view), [&](Value entry) { return equals(store, entry, item); });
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
  while (end < text.size() && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80) ++end;
  position = Value::small(static_cast<int64_t>(end));
  return store.string(text.substr(start, end - start));
}

std::optional<Value> next_in_watched(Store& store, Value source, Value& position) {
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

Value range_length(Store& store, Value range) {
  const Values& bounds = store.items(range);
  Value size = difference_of(store, bounds[1], bounds[0]);
  if (bounds[2] != Value::small(1)) {
    size = quotient_of(store, size, bounds[2]);
    if (size.is_finite()) size = cut_to_integer(store, size, Cut::ceil);
  }
  return sign_of(store, size) < 0 ? Value::small(0) : size;
}

Value make_range(Store& store, Value start, Value stop, Value step) {
  return store.immutable(Type::range, std::array{store.key(start), store.key(stop), store.key(step)});
}

bool contains(Store& store, Value container, Value item) {
  switch (container.type()) {
    case Type::list:
    case Type::tuple:
    case Type::deque:
      return std::ranges::any_of(store.items(container),
                                 [&](Value entry) { return equals(store, entry, item); });
    case Type::set:
    case Type::frozenset:
      return set_contains(store, container, item);
    case Type::dict:
      return dict_get(store, container, item).has_value();
    case Type::view:
      return view_contains(store, container, item);
    case Type::range:
      return range_contains(store, container, item);
    case Type::string:
      if (!item.is(Type::string))
        throw type_error("`in` looks for a str in a str, not for {}", described(store, item));
      return store.text(container).find(store.text(item)) != std::string_view::npos;
    default:
      throw type_error("`in` cannot look inside {}", described(store, container));
  }
}

Value first_position(Store& store, Value source) {
  if (source.is(Type::range)) return store.items(source)[0];
  if (is_watched(source)) return Value::small(length(store, source) << kSizeShift);
  if (has_length(source) || source.is(Type::iterator) || source.is(Type::array)) return Value::small(0);

  if (source.is(Type::instance))
    throw unsupported("looping over an instance").help("loop over the list that it holds");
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
  if (source.is(Type::history)) reject_history(store, source);
  const Object& object = store.object(source);
  if (object.scrambled) throw WrongGuess{WrongGuess::Kind::order_is_read, object.tag};

  const Values& items = object.items;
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
  store.edit(copy) = store.object(container);
  return copy;
}

void inherit_scrambling(Store& store, Value target, Value source) {
  if (source.is(Type::view)) source = store.items(source)[0];
  if (!source.is_on_heap() || !store.object(source).scrambled) return;

  store.edit(target).scrambled = true;
  store.edit(target).tag = store.object(source).tag;
}

Values sorted_by(Store& store, const Values& items, const Values& keys, bool reverse) {
  // Python's own result for a partial order depends on the details of its algorithm.
  const auto is_or_holds_set = [&](Value key) {
    return key.is_set() || (key.is(Type::tuple) && std::ranges::any_of(store.items(key), &Value::is_set));
  };
  if (keys.size() > 1 && std::ranges::any_of(keys, is_or_holds_set)) {
    throw unsupported("sorting sets, which `<` orders only partly").help("sort by a key, such as key=sorted");
  }

  store.budget().reserve(static_cast<double>(items.size()) * (sizeof(uint32_t) + 2 * sizeof(Value)),
                         "sorting");
  std::vector<uint32_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  uint64_t comparisons = 0;
  std::ranges::stable_sort(order, [&](uint32_t i, uint32_t j) {
    if (++comparisons % 4096 == 0) store.budget().poll();
    const Value a = keys[reverse ? j : i];
    const Value b = keys[reverse ? i : j];
    return a.is_small() && b.is_small() ? a.as_small() < b.as_small()
                                        : compare(store, Comparison::less, a, b);
  });

  Values sorted;
  sorted.reserve(items.size());
  for (const uint32_t index : order) sorted.push_back(items[index]);
  return sorted;
}

}  // namespace statesum
