// Reading and changing containers whose items, or whose indexes, depend on the cells.
#pragma once

#include "lattice/tracer/operators.h"
#include "lattice/tracer/sortings.h"

namespace statesum::lattice {

// Whether a loop over it must first ask the prelude for something that has its items.
bool has_own_iterator(Session& session, const Path& path, Value source);

// The methods throw what those of Operators do.
class Containers {
 public:
  struct Next {
    Value item;
    Value presence;
  };

  Containers(Session& session, Merger& merger, Operators& operators)
      : session_(session),
        terms_(session.terms),
        merger_(merger),
        operators_(operators),
        sortings_(session) {}

  Value get_item(Path& path, Value container, Value index);

  // An unbound value deletes the item.
  void set_item(Path& path, Value container, Value index, Value value);

  // To a list, a deque or a set.
  void add(Path& path, Value container, Value item);

  // Whether the dict is better asked entry by entry than by the machine's own `get`. That then takes its
  // place.
  bool has_entries(const Path& path, Value dict, Value key);
  Value get_or(Path& path, Value dict, Value key, Value otherwise);

  // Of a tuple, a list, a set, a dict or an array, and otherwise unbound.
  Value length(Path& path, Value container);

  // The items of anything but an iterator, where their number does not depend on the cells.
  Values elements(Path& path, Value iterable);

  // Loops over anything but an iterator. The source is no term.
  // Where the order does not matter to the loop, the source need not have one.
  Value first_position(Path& path, Value source, bool needs_order = true);
  bool is_unordered(const Path& path, Value source) const;
  std::optional<Next> next_item(Path& path, Value source, Value& position);

  // These five are in containers_sorted.cpp.

  // A new list, or an unbound value if sorting is better left to the machine's own function.
  Value sorted(Path& path, Value list, bool reverse);

  // The same for two tuples, where items with equal keys are always the same.
  Value sorted_by_keys(Path& path, Value items, Value keys, bool reverse);

  // For one who reads the items in any order: a list of them as they were before they were sorted, or else
  // the source itself.
  Value unsorted(Path& path, Value source);

  // False unless the item is the least or the largest of many. The list has then lost it, and its order.
  bool remove_extreme(Path& path, Value list, Value item);

  // Of a counter whose keys come in an order that is not kept. Which key has which count cannot be read.
  // Unbound for any other.
  Value most_common(Path& path, Value counter, Value most);

  // For a loop over a term whose values are ranges, each the start of the longest: a list of the items, each
  // with the condition for getting that far. Unbound for any other term.
  Value items_of_ranges(Path& path, Value source);

  // The value with every term in it settled. Throws NeedsValue.
  Value as_constant(const Path& path, Value value);

 private:
  Value nth_present(Path& path, Record list, int64_t index);
  bool set_each_place(Path& path, Value list, Value index, Value value);
  void add_to_set(Path& path, Value set, Value item);
  const Record& behind_view(const Path& path, Value source) const;

  // containers_dicts.cpp
  bool is_simple_key(Value key);
  std::optional<size_t> find_entry(Path& path, Value dict, Value key);
  Value get_entry(Path& path, Value dict, Value key);
  void set_entry(Path& path, Value dict, Value key, Value value);
  bool counts_from_zero(const Record& dict) const;

  // For a key that is a term. Each entry then gets a condition of its own, with no branch to merge.
  bool has_simple_keys(const Path& path, Value dict, Value key);
  Value get_each_count(Path& path, Value dict, Value key);
  void set_each_entry(Path& path, Value dict, Value key, Value value);

  Session& session_;
  Terms& terms_;
  Merger& merger_;
  Operators& operators_;
  Sortings sortings_;
};

}  // namespace statesum::lattice
