#include "lattice/tracer/containers.h"

#include <algorithm>
#include <ranges>

#include "lattice/tracer/arrays.h"
#include "lattice/tracer/members.h"
#include "program/containers/mappings.h"
#include "program/containers/sequences.h"
#include "program/operations/operators.h"
#include "program/values/errors.h"
#include "program/values/ranges.h"
#include "program/values/records.h"

namespace statesum::lattice {
namespace {

// A loop keeps its container's layout above these bits of its position, to see that it stays.
constexpr int kLayoutShift = 30;

std::optional<size_t> position_in(const Values& items, Value index) {
  if (!index.is_small() || index.as_small() < -std::ssize(items) || index.as_small() >= std::ssize(items))
    return std::nullopt;
  return index.as_small() < 0 ? index.as_small() + items.size() : index.as_small();
}

bool is_plain_list(const Record& record) {
  return record.type == Type::list && record.present.empty();
}

}  // namespace

bool has_own_iterator(Session& session, const Path& path, Value source) {
  return session.is_special(path, plain_of(session.store, source)) &&
         !session.holds(path, source, Type::array);
}

Value Containers::as_constant(const Path& path, Value value) {
  if (is_term(value)) return session_.concrete(path, value);
  if (!session_.has_symbols(value)) return value;
  if (!value.is(Type::tuple) && !value.is(Type::slice)) session_.decline("a container is used as an index");

  Values items = session_.store.items(value);
  for (Value& item : items) item = as_constant(path, item);
  return session_.store.immutable(value.type(), items);
}

Value Containers::get_item(Path& path, Value container, Value index) {
  Runtime& runtime = session_.runtime;
  const auto read = [&runtime](ValueSpan values) { return read_item(runtime, values[0], values[1]); };
  container = plain_of(session_.store, container);
  if (session_.is_special(path, container) ||
      (!is_term(container) && !session_.has_symbols(container) && !session_.has_symbols(index))) {
    return call_on_surface(session_, path, {container, index}, read);
  }

  // Looking a term up in a flat table is a function like any other. Otherwise each index is its own branch.
  const auto is_flat = [&](const Record& record) {
    return !record.extra.is_bound() && record.present.empty() &&
           std::ranges::none_of(record.items, [&](Value item) { return session_.has_symbols(item); });
  };
  const auto is_table = [&] {
    return is_object(container) ? is_flat(session_.record(path, container))
                                : !session_.has_symbols(container);
  };
  const bool is_dict = session_.holds(path, container, Type::dict);
  const bool has_absent_items =
      is_object(container) && !is_dict && !session_.record(path, container).present.empty();
  if (has_absent_items && index.is_small() && session_.holds(path, container, Type::list) &&
      !is_unordered(path, container))
    return nth_present(path, session_.record(path, container), index.as_small());
  if (index.is_small() && has_letters(session_, path, container))
    container = session_.store.tuple(session_.record(path, container).items);
  if (is_term(container) || has_absent_items || session_.holds(path, container, Type::string) ||
      (session_.has_symbols(index) && is_table())) {
    return call_in_depth(session_, path, {container, index}, read, {Recipe::Kind::item});
  }

  if (has_simple_keys(path, container, index) && counts_from_zero(session_.record(path, container)))
    return get_each_count(path, container, index);
  index = as_constant(path, index);
  if (is_dict && is_simple_key(index)) return get_entry(path, container, index);
  if (container.is(Type::tuple) ||
      (is_object(container) && is_plain_list(session_.record(path, container)))) {
    const Values& items =
        is_object(container) ? session_.record(path, container).items : session_.store.items(container);
    if (const std::optional<size_t> position = position_in(items, index)) return items[*position];
  }
  if (is_symbol(container) && !is_object(container)) session_.decline("a view of a long lattice is indexed");
  return call_on_surface(session_, path, {container, index}, read);
}

// An item is the one if it is there, and as many are there before it as the index says. A negative index
// counts from the other end.
Value Containers::nth_present(Path& path, Record list, int64_t index) {
  if (index < 0) {
    std::ranges::reverse(list.items);
    std::ranges::reverse(list.present);
    index = ~index;
  }

  // Whether more than so many items have been there, for each number up to the index.
  const auto wanted = static_cast<size_t>(std::min(index, std::ssize(list.items)));
  Values more_than(wanted + 1, kFalse);
  Values is_reached;
  for (size_t place = 0; place < list.size() && more_than[wanted] != kTrue; ++place) {
    for (size_t count = std::min(place, wanted) + 1; count-- > 0;) {
      const Value had_enough = count == 0 ? kTrue : more_than[count - 1];
      more_than[count] = terms_.either(more_than[count], terms_.both(had_enough, list.present[place]));
    }
    is_reached.push_back(more_than[wanted]);
  }
  session_.fail_if(path, terms_.negation(more_than[wanted]), raised("IndexError", "list index out of range"));

  Value item = list.items[is_reached.size() - 1];
  for (size_t place = is_reached.size() - 1; place-- > 0;)
    item = merger_.merge_values(is_reached[place], list.items[place], item);
  return item;
}

// A branch for each index would take the square of their number to merge.
bool Containers::set_each_place(Path& path, Value list, Value index, Value value) {
  if (terms_.gates == nullptr || !is_object(list) || !is_plain_list(session_.record(path, list)))
    return false;
  const Values options = possible_values(terms_, index);
  const auto fits = [&](Value option) {
    return position_in(session_.record(path, list).items, option).has_value();
  };
  if (!std::ranges::all_of(options, fits)) return false;

  Values items = session_.record(path, list).items;
  for (const Value option : options) {
    Value& item = items[*position_in(items, option)];
    item = merger_.merge_values(test_option(terms_, index, option), terms_.gates->given(value, index, option),
                                item);
  }
  session_.edit(path, list).items = std::move(items);
  return true;
}

void Containers::set_item(Path& path, Value container, Value index, Value value) {
  container = session_.concrete(path, container);
  const bool is_special = session_.is_special(path, container);
  if (is_term(index) && value.is_bound() && set_each_place(path, container, index, value)) return;
  if (value.is_bound() && has_simple_keys(path, container, index))
    return set_each_entry(path, container, index, value);
  if (!is_special) index = as_constant(path, index);
  // After `counts[x] += 1`, each count is then its old value and no other's, plus 1.
  value = session_.settled(path, value);
  if (session_.holds(path, container, Type::dict) && value.is_bound() && is_simple_key(index))
    return set_entry(path, container, index, value);
  if (is_object(container) && value.is_bound() && is_plain_list(session_.record(path, container))) {
    if (const std::optional<size_t> position = position_in(session_.record(path, container).items, index)) {
      session_.edit(path, container).items[*position] = value;
      return;
    }
  }

  if (index.is(Type::slice) && value.is_bound() && !is_special)
    value = session_.store.tuple(elements(path, value));
  Runtime& runtime = session_.runtime;
  call_on_surface(session_, path, {container, index},
                  [&](ValueSpan values) { return write_item(runtime, values[0], values[1], value); });
}

void Containers::add(Path& path, Value container, Value item) {
  const Type type = session_.record(path, container).type;
  if (type == Type::set) {
    add_to_set(path, container, item);
  } else if (type == Type::list) {
    session_.expect_growth(session_.record(path, container).items);
    Record& list = session_.edit(path, container);
    list.items.push_back(item);
    if (!list.present.empty()) list.present.push_back(kTrue);
  } else {
    call_on_surface(session_, path, {container},
                    [&](ValueSpan values) { return add_item(session_.runtime, values[0], item); });
  }
}

// A set holds constants, each with the condition under which it is there.
void Containers::add_to_set(Path& path, Value set, Value item) {
  Store& store = session_.store;
  item =
      call_in_depth(session_, path, {item}, [&store](ValueSpan values) { return hashable(store, values[0]); },
                    {Recipe::Kind::member});
  if (session_.has_symbols(item) && !is_term(item)) session_.decline("a set holds objects");

  for (const Value member : possible_values(terms_, item)) {
    const Value is_added = test_option(terms_, item, member);
    Record& record = session_.edit(path, set);
    const auto is_before = [&](Value a, Value b) { return ascending_order(store, a, b) < 0; };
    const size_t index = std::ranges::lower_bound(record.items, member, is_before) - record.items.begin();

    if (index == record.items.size() || is_before(member, record.items[index])) {
      if (is_added != kTrue) record.present.resize(record.items.size(), kTrue);
      if (is_added != kTrue || !record.present.empty())
        record.present.insert(record.present.begin() + index, is_added);
      record.items.insert(record.items.begin() + index, member);
      ++record.layout;
    } else if (record.presence(index) != kTrue) {
      if (record.items[index] != member) session_.decline("a set may hold either of True and 1");
      record.present[index] = terms_.either(record.present[index], is_added);
      ++record.layout;
    }
  }
}

Value Containers::length(Path& path, Value container) {
  Store& store = session_.store;
  if (container.is(Type::tuple)) return Value::small(std::ssize(store.items(container)));
  if (!is_object(container)) return {};
  const Record& record = behind_view(path, container);
  if (record.type == Type::array) return Value::small(array_length(session_, path, container));
  if (record.type != Type::list && record.type != Type::set && record.type != Type::dict &&
      !has_letters(session_, path, container))
    return {};

  if (record.present.empty()) return Value::small(static_cast<int64_t>(record.size()));
  Value count = Value::small(0);
  for (const Value presence : record.present) count = terms_.sum(count, presence);
  return count;
}

Values Containers::elements(Path& path, Value iterable) {
  iterable = plain_of(session_.store, iterable);
  if (std::optional<Values> items = operators_.sequence_items(path, iterable)) return *items;

  // A term whose values are tuples of one length is a tuple of terms.
  Store& store = session_.store;
  if (is_term(iterable) && !terms_.is_number(iterable)) {
    const Values options = possible_values(terms_, iterable);
    const auto is_like_first = [&](Value option) {
      return option.is(Type::tuple) && store.items(option).size() == store.items(options[0]).size();
    };
    if (std::ranges::all_of(options, is_like_first)) {
      Values parts(store.items(options[0]).size());
      for (int64_t index = 0; index < std::ssize(parts); ++index)
        parts[index] = get_item(path, iterable, Value::small(index));
      return parts;
    }
  }

  iterable = plain_of(store, session_.concrete(path, iterable));
  Values items;
  Value position = first_position(path, iterable);
  while (const std::optional<Next> next = next_item(path, iterable, position)) {
    session_.expect_growth(items);
    if (session_.concrete(path, next->presence) == kTrue) items.push_back(next->item);
  }
  return items;
}

Value Containers::items_of_ranges(Path& path, Value source) {
  constexpr int64_t kLongestRange = 10'000;
  Store& store = session_.store;
  if (terms_.gates == nullptr || terms_.is_number(source)) return {};

  const Values ranges = possible_values(terms_, source);
  const auto size_of = [&](Value range) {
    const Value size = range.is(Type::range) ? range_length(store, range) : Value();
    return size.is_small() ? size.as_small() : INT64_MAX;
  };
  const Value longest = std::ranges::max(ranges, {}, size_of);
  if (size_of(longest) > kLongestRange) return {};
  const auto is_start_of_longest = [&](Value range) {
    return std::ranges::all_of(
        std::views::iota(int64_t{0}, std::min<int64_t>(size_of(range), 2)),
        [&](int64_t index) { return range_item(store, range, index) == range_item(store, longest, index); });
  };
  if (!std::ranges::all_of(ranges, is_start_of_longest)) return {};

  Record list;
  const auto reaches = [&](ValueSpan own) { return Value::boolean(size_of(own[0]) > own[1].as_small()); };
  for (int64_t index = 0; index < size_of(longest); ++index) {
    list.items.push_back(range_item(store, longest, index));
    list.present.push_back(
        apply_test(terms_, reaches, {source, Value::small(index)}, {Recipe::Kind::matching, 4}));
  }
  return session_.allocate(path, std::move(list));
}

const Record& Containers::behind_view(const Path& path, Value source) const {
  const Record& record = session_.record(path, source);
  return record.type == Type::view ? session_.record(path, record.items[0]) : record;
}

bool Containers::is_unordered(const Path& path, Value source) const {
  return is_object(source) && behind_view(path, source).is_unordered;
}

Value Containers::first_position(Path& path, Value source, bool needs_order) {
  if (!is_symbol(source)) return statesum::first_position(session_.store, source);
  if (is_symbol(source, Symbol::long_view) || session_.holds(path, source, Type::iterator))
    return Value::small(0);

  const Record& record = behind_view(path, source);
  const bool has_items = record.type == Type::list || record.type == Type::set || record.type == Type::dict ||
                         record.type == Type::deque || record.type == Type::array ||
                         has_letters(session_, path, source);
  if (!has_items) session_.decline("a loop over this object cannot be followed");
  if (record.is_unordered && needs_order) session_.decline("the order of a dict's keys depends on draws");
  return Value::small(int64_t{record.layout} << kLayoutShift);
}

std::optional<Containers::Next> Containers::next_item(Path& path, Value source, Value& position) {
  if (position == kConflict) session_.decline("how far a loop has come depends on the cells");
  if (!is_symbol(source)) {
    const std::optional<Value> item = statesum::next_item(session_.store, source, position);
    return item ? std::optional(Next{*item, kTrue}) : std::nullopt;
  }

  const Record& handle = session_.record(path, source);
  const Record& record = behind_view(path, source);
  if (record.type == Type::iterator) session_.decline("an iterator is used in a way that cannot be followed");

  size_t index = position.as_small();
  if (index >> kLayoutShift != record.layout) session_.decline("a container changes during a loop over it");
  index -= size_t{record.layout} << kLayoutShift;
  const bool is_array = record.type == Type::array;
  if (index >= (is_array ? array_length(session_, path, source) : record.size())) return std::nullopt;

  position = Value::small(position.as_small() + 1);
  if (is_array) return Next{array_item(session_, path, source, static_cast<int64_t>(index)), kTrue};
  const Value presence = record.presence(index);
  if (record.type == Type::dict) index *= 2;
  if (handle.flavor == Flavor::items)
    return Next{session_.store.pair(record.items[index], record.items[index + 1]), presence};
  return Next{record.items[index + (handle.flavor == Flavor::values ? 1 : 0)], presence};
}

}  // namespace statesum::lattice
