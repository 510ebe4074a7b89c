// A chain of sparse matrices, compiled into a straight-line program of additions and multiplications.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sweep/layer.h"

namespace statesum::sweep {

// A circuit runs on this many columns of the split matrix at once.
constexpr uint32_t kLanes = 8;

// Values live in slots, and a slot is used again once its value is dead, so that few stay in cache.
// A slot has a word for each lane, and is named by the index of the first.
struct Circuit {
  static constexpr uint32_t kZeroSlot = 0;        // holds 0, and is never written
  static constexpr uint32_t kTrashSlot = kLanes;  // is never read
  static constexpr uint32_t kScaled = uint32_t{1} << 31;

  // result = a + b, or with `kScaled` in b, result = a * the weight of the effect in b's other bits.
  struct Operation {
    uint32_t result;
    uint32_t a;
    uint32_t b;

    bool is_sum() const { return b < kScaled; }
  };

  std::vector<uint32_t> inputs;
  std::vector<Operation> operations;
  std::vector<uint32_t> outputs;
  uint32_t slots = 0;

  // In floats, no output has more roundings than this beyond those of the inputs.
  uint32_t roundings = 0;

  // Whether all its work lies in adding up the inputs of one state.
  bool only_renames = false;
};

// Stands for a state where a list of inputs or outputs is filled up to whole tiles.
constexpr uint32_t kPadding = ~uint32_t{0};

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

  // The outputs are indexes into `reached`, or padding.
  Circuit finish(std::span<const uint32_t> outputs) &&;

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
