// An exact pass, on integers that are cut into limbs of somewhat under a word.
//
// A circuit is linear, so it runs on each limb apart. The spare bits take up what half a row adds, and the
// carries move on only as the outputs are stored. The k-th limbs of all states lie in the k-th *plane*, a
// pool of tiles of its own, which is first touched when some number needs it. So short numbers cost little,
// and a sweep that meets in the middle never holds more than half the answer's digits.
#pragma once

#include <atomic>
#include <optional>

#include "sweep/split/passes.h"

namespace statesum::sweep {

struct LimbShape {
  int bits;       // in a limb
  size_t planes;  // that no number outgrows

  // Nothing if half a row can multiply a number by so much that a limb would have under half a word.
  static std::optional<LimbShape> of(const SplitPlan& plan);
};

// The weights are whole numbers, and one rank holds the whole vector.
class LimbPass : public SplitPass {
 public:
  // `plane_words` is the distance from a tile to the same one in the next plane.
  LimbPass(const SplitPlan& plan, LimbShape shape, size_t plane_words);

  size_t planes_in_use() const override { return limbs_; }
  Quantity first_number(const uint64_t* tile) const override;

  void begin_half_row(const HalfRow& half_row) override;
  // After the plan's slots, the strip has room for a line of carries for each output.
  void run(const Strip& strip) override;
  void end_half_row(const HalfRow& half_row, const Communicator& communicator) override;

  Quantity dot(std::span<const TilePair> pairs, size_t earlier_planes) const override;

 private:
  uint64_t store_carries(const Strip& strip, const uint64_t* carries) const;

  LimbShape shape_;
  size_t plane_words_;
  size_t slot_words_;
  std::vector<uint64_t> weights_;

  size_t limbs_ = 1;
  uint64_t top_ = 1;  // no number's highest limb is larger

  // Of the half row that is under way.
  bool may_spill_ = false;  // into a new plane
  std::atomic<uint64_t> next_top_ = 0;
  std::atomic<uint64_t> spilled_ = 0;
};

}  // namespace statesum::sweep
