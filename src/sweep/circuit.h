// A chain of sparse matrices, compiled into a straight-line program of additions and multiplications.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sweep/layer.h"

namespace statesum::sweep {

// Values live in numbered slots, and a slot is used again once its value is dead, so that few stay in cache.
struct Circuit {
  static constexpr uint32_t kZeroSlot = 0;   // holds 0, and is never written
  static constexpr uint32_t kTrashSlot = 1;  // is never read
  static constexpr uint32_t kScaled = uint32_t{1} << 31;

  // result = a + b, or with `kScaled` in b, result = a * the weight of the effect in b's other bits.
  struct Operation {
    uint32_t result;
    uint32_t a;
    uint32_t b;
  };

  std::vector<uint32_t> inputs;
  std::vector<Operation> operations;
  std::vector<uint32_t> outputs;
  uint32_t slots = 0;

  // In floats, no output has more roundings than this beyond those of the inputs.
  uint32_t roundings = 0;
};

// Stands for a state where a list of inputs or outputs is filled up to whole tiles.
constexpr uint32_t kPadding = ~uint32_t{0};

// Equal sums are shared, and a state with one predecessor takes over its value at no cost.
class CircuitBuilder {
 public:
  // The inputs are distinct states of a layer of that size, or padding. The layer's other states hold 0.
  CircuitBuilder(std::span<const uint32_t> inputs, uint32_t layer_size);

  void apply(const Matrix& matrix);

  // The states of the current layer that the inputs lead to.
  std::vector<uint32_t> reached() const;

  // The entries that were followed: the work of a general sweep over one column of the split matrix.
  uint64_t entries_followed() const { return entries_followed_; }

  // The outputs are states that were reached, or padding.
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

  uint32_t emit(uint32_t a, uint32_t b);
  uint32_t settle(Pending pending);

  Circuit circuit_;                  // on values, until `finish` gives them slots
  std::vector<uint32_t> values_;     // by state of the current layer
  std::vector<uint32_t> roundings_;  // by value
  std::vector<Known> last_use_;      // by value: the latest operation with it as `a`
  uint64_t entries_followed_ = 0;
};

}  // namespace statesum::sweep
