// The fast way to step a clock exactly: whole numbers, over denominators that are known beforehand.
#pragma once

#include <array>
#include <optional>

#include "base/budget.h"
#include "engine/pass_plan.h"

namespace statesum {

// At time t a row's weight is its number over `first * per_pass^t * (the row's own denominator)`. A head's
// own is 1. Each source is then multiplied by one word, and no fraction is formed until the end.
class WholeLayers {
 public:
  // How many sources are worth handing to another thread.
  static constexpr uint64_t kShare = 1 << 11;

  // Gives nothing if a factor outgrows a word, or if the numbers would be far longer than fractions.
  static std::optional<WholeLayers> make(const PassPlan& plan, const ClockProblem& problem, Budget& budget);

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

  WholeLayers(const PassPlan& plan, const ClockProblem& problem, Budget& budget);

  template <class Visit>
  void for_each_source(bool of_heads, Visit visit) const;
  void clear_denominators(std::span<const Quantity> weights);
  bool stays_short() const;
  void pull_row(uint32_t row, const std::vector<Integer>& from, Integer& sum) const;
  Integer growth_in(uint64_t passes) const;

  const PassPlan& plan_;
  Budget& budget_;

  Integer first_ = 1;
  uint64_t per_pass_ = 1;
  uint64_t least_per_pass_ = UINT64_MAX;  // the least denominator above 1 that leads into a head
  std::vector<uint64_t> denominators_;    // by row
  std::vector<uint64_t> factors_;         // beside the plan's sources

  uint64_t time_ = 0;
  std::array<std::vector<Integer>, 2> layers_;
  std::vector<Total> totals_;
};

}  // namespace statesum
