// A sequence that a transfer matrix gives.
#pragma once

#include <vector>

#include "base/budget.h"
#include "engine/matrix.h"
#include "numbers/quantity.h"

namespace statesum::sequence {

// A product of matrices that is kept as its factors, in the order in which they apply.
using Chain = std::vector<Matrix>;

// Term k has a number for each output: scale * ratio^k * finish * step^k * start.
struct System {
  // By label. Label 0 weighs 1, and each other is a whole number or bounds, not negative.
  std::vector<Quantity> weights = {1};

  Chain start;   // from a single state
  Chain step;    // from the states to the same states
  Chain finish;  // from the states to the outputs

  Quantity scale = 1;
  Rational ratio = 1;

  uint32_t states() const { return start.back().targets; }
  uint32_t outputs() const { return finish.back().targets; }
  double entries_per_step() const;
  bool has_reals() const;
};

// The step as a graph with a node for each state of each layer. The states between two steps come first.
Graph graph_of(const Chain& step);

// The first node of each layer in that graph. The last layer is the first again.
std::vector<NodeId> layer_starts(const Chain& step);

// Takes out the states that lead to no output. All of them must be reached from the start.
void trim(System& system, Budget& budget);

}  // namespace statesum::sequence
