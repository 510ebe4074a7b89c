// Turns the moments of counters into plain sums over paths.
//
// For a monomial m in a state's slots, let W(state, m) be the sum of weight * m over the runs that reach the
// state. An edge sets each slot to a linear form in the earlier ones, so W after it is linear in W before it.
// That makes a larger graph with a node for each (state, monomial), which any solver can sum. To keep its
// weights positive, a slot that may be negative is split into what has been added to it and what has been
// taken from it.
#pragma once

#include "process/sums/counters.h"

namespace statesum {

class MomentGraph {
 public:
  MomentGraph(const CounterFlow& flow, int order);

  std::vector<const Stage*> stages() const;
  const std::vector<Quantity>& weights() const { return weights_; }

  NodeId node_of(size_t stage, NodeId state, uint32_t monomial = 0) const {
    return first_[stage][state] + monomial;
  }

  // Coefficients by monomial. Monomial 0 is the constant 1.
  using Polynomial = std::map<uint32_t, Quantity>;

  // A number or a linear value, to the first or the second power.
  Polynomial power_of(Value amount, int exponent) const;

 private:
  // Coefficients by half-slot, with kConstant for the constant.
  static constexpr int kConstant = -1;
  using Affine = std::map<int, Quantity>;

  struct Move {
    uint32_t to;  // a monomial
    LabelId label;
  };

  uint32_t monomial_count(uint32_t slots) const;
  uint32_t monomial(int a, int b) const;
  Polynomial product(const Affine& a, const Affine& b) const;
  Affine half_of(const LinearForm& form, int side) const;
  void plan_moves(LabelId label);
  void lift(size_t stage);

  const CounterFlow& flow_;
  int order_;
  int halves_ = 1;  // 2 if any slot may be negative

  std::vector<Quantity> weights_;
  std::unordered_map<Quantity, LabelId, QuantityHash> labels_by_weight_;
  std::vector<std::vector<std::vector<Move>>> moves_;  // by label, then by the earlier monomial

  std::vector<std::vector<NodeId>> first_;
  std::vector<Stage> stages_;
};

}  // namespace statesum
