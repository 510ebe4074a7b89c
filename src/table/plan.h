// A sum over runs as a table: rows of numbers, and moves that add whole stretches of one row to another.
//
// A row stands for the states that differ in one integer, its *coordinate*. A plan says nothing of single
// states, so its size does not grow with the rows' lengths.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <vector>

#include "numbers/quantity.h"

namespace statesum::table {

using RowId = uint32_t;

// No coordinate lies beyond this, and no slope is steeper, so that no product of the two can overflow.
constexpr int64_t kFar = int64_t{1} << 36;
constexpr int64_t kSteepest = int64_t{1} << 24;

// The integers from `low` to `high`.
struct Extent {
  int64_t low = 0;
  int64_t high = -1;

  static constexpr Extent all() { return {-kFar, kFar}; }

  bool is_empty() const { return low > high; }
  int64_t size() const { return std::max<int64_t>(high - low + 1, 0); }
  bool holds(int64_t point) const { return low <= point && point <= high; }
  bool operator==(const Extent&) const = default;

  friend Extent operator&(Extent a, Extent b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

  // The least that holds both.
  friend Extent operator|(Extent a, Extent b) {
    return a.is_empty() ? b : b.is_empty() ? a : Extent{std::min(a.low, b.low), std::max(a.high, b.high)};
  }
};

// The divisor is positive.
inline int64_t floor_quotient(int64_t dividend, int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

struct Affine {
  int64_t slope = 0;
  int64_t offset = 0;

  int64_t operator()(int64_t point) const { return slope * point + offset; }
  bool operator==(const Affine&) const = default;

  friend Affine operator+(Affine a, Affine b) { return {a.slope + b.slope, a.offset + b.offset}; }
  friend Affine operator*(int64_t factor, Affine a) { return {factor * a.slope, factor * a.offset}; }
  friend Affine operator-(Affine a, Affine b) { return a + -1 * b; }

  // The points at which it is not negative.
  Extent where_not_negative() const;

  // The hull of its values. The points must not be empty.
  Extent image(Extent points) const {
    const auto [low, high] = std::minmax({(*this)(points.low), (*this)(points.high)});
    return {low, high};
  }
};

// A condition on the bits of a coordinate that is a set.
struct Guard {
  static constexpr int kAnyOnes = -1;

  int64_t mask = 0;
  int64_t bits = 0;
  int ones = kAnyOnes;
  int flip = 0;  // -1 once the row has been turned round

  bool is_trivial() const { return mask == 0 && ones == kAnyOnes; }
  bool admits(int64_t point) const {
    const int64_t set = point ^ flip;
    return (set & mask) == bits && (ones == kAnyOnes || std::popcount(static_cast<uint64_t>(set)) == ones);
  }
  bool operator==(const Guard&) const = default;

  // A part of the points that holds all which it admits. The row must not have been turned round.
  Extent clip(Extent points) const;
};

// The part of a move's weight that differs from point to point. It is 0 where the guard does not admit one.
struct Scale {
  std::vector<Affine> factors;
  Affine divisor = {0, 1};  // positive
  Guard guard;

  bool is_only_guard() const { return factors.empty() && divisor == Affine{0, 1}; }
};

// Each source x adds its number, times the weight, to the targets first(x), first(x) + stride... up to
// last(x).
struct Move {
  static constexpr uint32_t kUnscaled = UINT32_MAX;

  RowId from;
  RowId to;
  uint32_t weight;
  uint32_t scale = kUnscaled;
  Extent sources;
  Affine first;
  Affine last;
  int64_t stride = 1;

  bool operator==(const Move&) const = default;
  bool is_window() const { return first != last; }
  Extent targets() const { return {first.image(sources).low, last.image(sources).high}; }
};

// Sorts the moves by a number below `count`, and keeps the order of ties. Gives where those of each number
// begin, and then the end.
std::vector<uint32_t> sort_moves(std::vector<Move>& moves, size_t count,
                                 const std::function<size_t(const Move&)>& number_of);

// The start is the one point of row 0, and has the number 1. No move leads there.
struct Plan {
  std::vector<Extent> rows;  // each holds all the targets in it
  std::vector<Move> moves;
  std::vector<Quantity> weights;  // exact or in bounds, and of any sign
  std::vector<Scale> scales;
  std::vector<RowId> outputs;  // rows that no move leaves

  // At each point of the rows before this one, the moves' weights are chances that add up to 1. Without any
  // such row, no point may lead to itself.
  RowId rows_of_chances = 0;
};

}  // namespace statesum::table
