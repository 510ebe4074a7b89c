// A system in the machine's own floats, for guessing solutions and for checking the guesses.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "chain/linear/linear_system.h"

namespace statesum::chain {

// The bounds use its stated precision, so they also hold where it is no longer than a double.
using Extended = long double;

// M for the backward direction, and its transpose for the forward one.
struct FloatMatrix {
  Graph graph;
  std::vector<Extended> weights;  // by label
  std::vector<Extended> diagonal;

  // By row: a bound on the relative error of its entries, plus that of a sum of products along it.
  std::vector<double> noise;

  // The system must have no negative slack. Gives nothing if a weight is too large or too small to be safe.
  static std::optional<FloatMatrix> of(const LinearSystem& system, Direction direction);
};

// Replaces b by a rough x, or gives false.
using Guesser = std::function<bool(std::vector<double>& vector)>;

}  // namespace statesum::chain
