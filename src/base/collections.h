// Operations on vectors that the library of C++20 lacks.
#pragma once

#include <functional>
#include <numeric>
#include <ranges>
#include <type_traits>
#include <utility>
#include <vector>

namespace statesum {

// The function's result for each item, taken in order.
template <std::ranges::input_range Range, class Function>
auto mapped(Range&& items, Function function) {
  std::vector<std::decay_t<std::invoke_result_t<Function&, std::ranges::range_reference_t<Range>>>> results;
  if constexpr (std::ranges::sized_range<Range>) results.reserve(std::ranges::size(items));
  for (auto&& item : items) results.push_back(std::invoke(function, item));
  return results;
}

template <class Map>
std::vector<typename Map::key_type> keys_of(const Map& map) {
  return mapped(map, &Map::value_type::first);
}

// 0, 1, 2 and so on, below `count`.
template <class Index>
std::vector<Index> all_indexes(size_t count) {
  std::vector<Index> indexes(count);
  std::iota(indexes.begin(), indexes.end(), 0);
  return indexes;
}

// Those below `count` that pass the test, ascending.
template <class Index, class Test>
std::vector<Index> indexes_where(Index count, Test test) {
  std::vector<Index> indexes;
  for (Index index = 0; index < count; ++index) {
    if (test(index)) indexes.push_back(index);
  }
  return indexes;
}

template <class Item>
Item take_last(std::vector<Item>& items) {
  Item last = std::move(items.back());
  items.pop_back();
  return last;
}

// The item's place in the list, to which it is added if it is new. `places` is a map that finds them.
template <class Item, class Map>
auto interned(std::type_identity_t<Item> item, Map& places, std::vector<Item>& list) {
  const auto [entry, is_new] = places.try_emplace(item, list.size());
  if (is_new) list.push_back(std::move(item));
  return entry->second;
}

}  // namespace statesum
