// Truth, equality and order, as Python defines them.
#pragma once

#include <array>
#include <optional>

#include <utility>
#include "program/values/store.h"

namespace statesum {

enum class Comparison : uint8_t {
  less,
  less_equal,
  greater,
  greater_equal,
  equal,
  not_equal,
  in,
  not_in,
  is,
  is_not
};

std::string_view symbol(Comparison comparison);

// The comparison whose symbol that is, and `is_not` for any other text.
Comparison comparison_spelled(std::string_view sign);

// Whether a three-way result meets one of the first six comparisons.
constexpr bool holds(Comparison comparison, int64_t order) {
  switch (comparison) {
    case Comparison::less:
      return order < 0;
    case Comparison::less_equal:
      return order <= 0;
    case Comparison::greater:
      return order > 0;
    case Comparison::greater_equal:
      return order >= 0;
    case Comparison::equal:
      return order == 0;
    default:
      return order != 0;
  }
}

bool is_true(Store& store, Value value);

bool equals(Store& store, Value left, Value right);

// What decides the order of two sequences of one type: their first unequal items, or else their lengths.
std::optional<std::pair<Value, Value>> first_difference(Store& store, Value left, Value right);

// One of the first six comparisons.
bool compare(Store& store, Comparison comparison, Value left, Value right);

// The container is not a generator.
bool contains(Store& store, Value container, Value item);

// Sorts `items` stably by `keys`, which is a list of the same length.
Values sorted_by(Store& store, const Values& items, const Values& keys, bool reverse);

// The comparison with its operands swapped.
constexpr Comparison mirrored(Comparison comparison) {
  using enum Comparison;
  constexpr std::array kMirrored = {greater, greater_equal, less, less_equal};
  return comparison < equal ? kMirrored[static_cast<size_t>(comparison)] : comparison;
}

// One of the first six, which for numbers holds just where this one does not.
constexpr Comparison negated(Comparison comparison) {
  using enum Comparison;
  return std::array{
      greater_equal, greater, less_equal, less, not_equal, equal}[static_cast<size_t>(comparison)];
}

}  // namespace statesum
