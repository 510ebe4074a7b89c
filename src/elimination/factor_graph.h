// What variable elimination sums: all the ways to give each variable a value, each weighed by a product of
// factors. A factor lists the combinations that it allows, and drops all others.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "numbers/quantity.h"

namespace statesum::elimination {

using Variable = uint32_t;
using Scope = std::vector<Variable>;

// What a row does to a run. Results are reported by the number of an effect, which is the row's *label*.
struct Effect {
  Quantity weight = 1;  // positive, and whole unless it is bounds
  Quantity amount = 0;  // added to the tally; likewise, but it may be 0
};

using Effects = std::vector<Effect>;

// A table with a column for each variable of a scope. Equal factors share one, so a long chain costs little.
struct Relation {
  std::vector<uint32_t> values;  // row by row; no two rows are equal
  std::vector<uint32_t> labels;  // by row
  std::shared_ptr<const Effects> effects;

  size_t rows() const { return labels.size(); }
};

struct Factor {
  Scope scope;  // distinct, in the order of the columns
  std::shared_ptr<const Relation> relation;

  // The other columns determine the last. That only sharpens a bound on the sum.
  bool is_function = false;

  std::span<const uint32_t> row(size_t index) const {
    return std::span(relation->values).subspan(index * scope.size(), scope.size());
  }
};

// A variable that no factor mentions is no part of the sum.
struct FactorGraph {
  std::vector<uint32_t> sizes;  // by variable: its values are the numbers below this
  std::vector<Factor> factors;

  double rows() const {
    double count = 0;
    for (const Factor& factor : factors) count += static_cast<double>(factor.relation->rows());
    return count;
  }
};

}  // namespace statesum::elimination
