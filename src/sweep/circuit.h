// A chain of sparse matrices, compiled into a straight-line program of additions and multiplications.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sweep/layer.h"

namespace statesum::sweep {

// A circuit's value is one cache line. Its lanes are so many columns of the split matrix: of a word each, or
// of half a word.
constexpr uint32_t kLineWords = 8;
constexpr uint32_t kWideLanes = kLineWords;
constexpr uint32_t kNarrowLanes = 2 * kLineWords;

// Values live in slots, and a slot is used again once its value is dead, so that few stay in cache.
// A slot is named by the index of its first word.
struct Circuit {
  static constexpr uint32_t kZeroSlot = 0;            // holds 0, and is never written
  static constexpr uint32_t kTrashSlot = kLineWords;  // is never read
  static constexpr uint32_t kScaled = uint32_t{1} << 31;

  // result = a + b, or with `kScaled` in b, result = a * the weight of the effect in b's other bits.
  struct Operation {
    uint32_t result;
    uint32_t a;
    uint32_t b;

    bool is_sum() const { return b < kScaled; }
  };

  // A sum in one word. It takes one load instead of three, and less of the cache.
  class PackedSum {
   public:
    static constexpr int kBits = 21;  // for each slot

    explicit PackedSum(Operation sum) : word_((uint64_t{sum.result} << kBits | sum.b) << kBits | sum.a) {}

    Operation unpacked() const {
      constexpr uint32_t kMask = (1U << kBits) - 1;
      return {static_cast<uint32_t>(word_ >> 2 * kBits), static_cast<uint32_t>(word_) & kMask,
              static_cast<uint32_t>(word_ >> kBits) & kMask};
    }

   private:
    uint64_t word_;
  };

  uint32_t lanes = kWideLanes;
  std::vector<uint32_t> inputs;
  std::vector<uint32_t> outputs;
  uint32_t slots = 0;

  // One of these is empty. The operations are packed if they all can be.
  std::vector<Operation> operations;
  std::vector<PackedSum> packed_sums;

  // In floats, no output has more roundings than this beyond those of the inputs.
  uint32_t roundings = 0;

  // The largest output if every input is 1. With whole weights, it is exact below 2^53.
  double gain = 0;

  // Whether all its work lies in adding up the inputs of one state.
  bool only_renames = false;

  size_t size() const { return operations.size() + packed_sums.size(); }
  size_t input_tiles() const { return inputs.size() / lanes; }
  size_t output_tiles() const { return outputs.size() / lanes; }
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
