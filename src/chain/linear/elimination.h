// Sparse Gaussian elimination by fronts, in the manner of Grassmann, Taksar and Heyman.
//
// Taking a node out reroutes each edge into it along its own edges and its slack. The pivot is the sum of
// what leaves the node, so where no slack is negative, nothing is ever subtracted.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "chain/linear/fields.h"
#include "chain/linear/linear_system.h"
#include "chain/linear/ordering.h"

namespace statesum::chain {

// Instantiated for each field of fields.h.
template <class Field>
class LuFactors {
 public:
  using Number = typename Field::Number;

  // Nothing if the field refuses a pivot.
  static std::optional<LuFactors> of(const Field& field, const LinearSystem& system, const Ordering& ordering,
                                     Budget& budget);

  // Turns b into x.
  void solve(std::vector<Number>& vector, Direction direction) const;

  // The same on quantities.
  Vector solve(const Vector& b, const std::vector<bool>& wanted, Direction direction) const;

  const FrontTree& tree() const { return *tree_; }

 private:
  class Builder;

  LuFactors(const Field& field, std::shared_ptr<const FrontTree> tree, Budget& budget)
      : field_(field), tree_(std::move(tree)), budget_(&budget) {}

  Field field_;
  std::shared_ptr<const FrontTree> tree_;
  Budget* budget_;

  // For each pivot in turn: its reciprocal; then, for the later members of its front, the weights from it to
  // them; then the weights from them to it.
  std::vector<Number> numbers_;
};

// The memory that factors of this many entries take while they are made.
inline double bytes_to_eliminate(const Ordering& ordering, size_t bytes_a_number) {
  return 2 * ordering.entries * static_cast<double>(bytes_a_number);
}

}  // namespace statesum::chain
