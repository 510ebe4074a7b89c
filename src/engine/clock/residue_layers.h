// The fast way to step a clock under a modulus: a term's sources are added up whole, and reduced only by the
// multiplication with their weight.
#pragma once

#include <array>

#include "engine/clock/pass_plan.h"
#include "numbers/modular.h"

namespace statesum {

class ResidueLayers {
 public:
  // How many sources are worth handing to another thread.
  static constexpr uint64_t kShare = 1 << 14;

  // Throws NoInverse if a weight that the plan uses has no residue.
  ResidueLayers(ModularArithmetic ring, const PassPlan& plan, const ClockProblem& problem);

  // Several threads may pull different rows at once.
  void pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer);
  void inject(uint32_t row, size_t layer, const Quantity& weight);
  void collect(size_t output, uint32_t row, size_t layer);

  static bool finish_pass() { return true; }
  Quantity total(size_t output) const { return ring_.to_quantity(totals_[output]); }

 private:
  // For the two words of a sum.
  struct Weight {
    ModularArithmetic::Factor low;
    ModularArithmetic::Factor high;  // times 2^64
  };

  ModularArithmetic ring_;
  const PassPlan& plan_;
  std::vector<Weight> weights_;  // by label
  std::array<std::vector<uint64_t>, 2> layers_;
  std::vector<uint64_t> totals_;
};

}  // namespace statesum
