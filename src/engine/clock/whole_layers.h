// The fast way to step a clock exactly: whole numbers of several words, side by side in one array.
#pragma once

#include <array>
#include <atomic>

#include "base/budget.h"
#include "engine/clock/cleared_pass.h"
#include "numbers/gmp_word.h"

namespace statesum {

// Every number has as many words as the longest needs, with room on top for one more pass. So no sum can
// carry out of its last word.
class WholeLayers {
 public:
  // How many sources are worth handing to another thread.
  static constexpr uint64_t kShare = 1 << 12;

  // Whether they are likely to beat fractions, each of which has just the words that it needs.
  static bool suit(const PassPlan& plan, const ClearedPass& cleared);

  WholeLayers(const PassPlan& plan, const ClearedPass& cleared, const ClockProblem& problem, Budget& budget);

  // Several threads may pull different rows at once.
  void pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer);
  void inject(uint32_t row, size_t layer, const Quantity& weight);
  void collect(size_t output, uint32_t row, size_t layer);
  bool finish_pass();
  Quantity total(size_t output) const;

 private:
  // Over the denominator of that row at that time.
  struct Total {
    Integer number;
    uint32_t row = 0;
    uint64_t time = 0;
  };

  // `kWords` is `words_`, or 0 for any number of them.
  template <size_t kWords>
  void pull_rows(uint32_t begin, uint32_t end, const mp_limb_t* from, mp_limb_t* to);
  template <size_t kWords>
  void pull_short(uint32_t row, const mp_limb_t* from, mp_limb_t* sum) const;
  void pull_long(uint32_t row, const mp_limb_t* from, mp_limb_t* sum) const;
  std::span<mp_limb_t> limbs_at(uint32_t row, size_t layer) {
    return {&layers_[layer][row * stride_], words_};
  }
  Integer growth_in(uint64_t passes) const { return power(Integer(gmp_word(cleared_.per_pass)), passes); }
  void widen(size_t words);

  const PassPlan& plan_;
  const ClearedPass& cleared_;
  Budget& budget_;

  Integer first_denominator_ = 1;  // of the inflows
  uint64_t time_ = 0;
  std::vector<Total> totals_;

  size_t words_ = 0;
  size_t stride_ = 0;  // the words of a row beyond `words_` are 0
  std::array<std::vector<mp_limb_t>, 2> layers_;
  std::atomic<mp_limb_t> top_bits_ = 0;  // the union of the last words that this pass has written
};

}  // namespace statesum
