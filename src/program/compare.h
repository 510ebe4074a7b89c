// Truth, equality and order, as Python defines them.
#pragma once

#include <optional>

#include "program/store.h"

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

// One of the first six comparisons.
bool compare(Store& store, Comparison comparison, Value left, Value right);

// A total order on hashable constants that extends Python's `<`. Sets are kept in it.
int ascending_order(Store& store, Value left, Value right);

// Guards the recursion into nested containers, which may even hold themselves.
void expect_shallow(int depth);

}  // namespace statesum
