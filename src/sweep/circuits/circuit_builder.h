// Compiles a chain of sparse matrices into a circuit.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sweep/circuits/circuit.h"

namespace statesum::sweep {

// A matrix, with the place at which each source's entries begin.
struct IndexedMatrix {
  explicit IndexedMatrix(Matrix entries);

  Matrix matrix;
  std::vector<uint32_t> starts;  // with one more at the end
};

// Equal sums are shared, and a state with one predecessor takes over its value at no cost.
class CircuitBuilder {
 public:
  // The inputs are states of the first layer, or padding. A state holds the sum of its inputs.
  // The work follows the number of states that they lead to, and hardly the size of the layers.
  CircuitBuilder(std::span<const uint32_t> inputs, std::span<const IndexedMatrix> matrices, Budget& budget);

  // The states of the last layer that the inputs lead to, ascending.
  const std::vector<uint32_t>& reached() const { return reached_; }

  // The entries that were followed: the work of a general sweep over one column of the split matrix.
  uint64_t entries_followed() const { return entries_followed_; }

  // The outputs are indexes into `reached`, or padding. The weights are by effect, and serve for the gain.
  Circuit finish(std::span<const uint32_t> outputs, uint32_t lanes, std::span<const double> weights) &&;

 private:
  // A value that is still to be multiplied by an effect's weight, so that a sum is scaled only once.
  struct Pending {
    uint32_t value = kPadding;
    EffectId effect = kNoEffect;
  };

  struct Known {
    uint32_t b = kPadding;
    uint32_t result = 0;
  };

  void add_term(uint32_t state, Pending term);
  void end_layer();
  uint32_t emit(uint32_t a, uint32_t b);
  uint32_t settle(Pending pending);

  Circuit circuit_;                  // on values, until `finish` gives them slots
  std::vector<uint32_t> cell_ends_;  // in its operations

  std::vector<uint32_t> reached_;
  std::vector<uint32_t> values_;  // of those states

  // The next layer: the sum for each state, and a bit for each that has one.
  std::vector<Pending> sums_;
  std::vector<uint64_t> has_sum_;

  std::vector<uint32_t> roundings_;  // by value
  std::vector<Known> last_use_;      // by value: the latest operation with it as `a`
  uint64_t entries_followed_ = 0;
};

}  // namespace statesum::sweep
