// A straight-line program of additions and multiplications, which does the work of a chain of sparse
// matrices.
#pragma once

#include <cstdint>
#include <vector>

#include "sweep/steps/layer.h"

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

}  // namespace statesum::sweep
