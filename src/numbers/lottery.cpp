#include "numbers/lottery.h"

#include <algorithm>

#include "numbers/gmp_word.h"

namespace statesum {
namespace {

constexpr uint64_t kGoldenGamma = 0x9E3779B97F4A7C15;
constexpr int kRollBits = 64 * std::tuple_size_v<Roll>;

uint64_t scrambled(uint64_t word) {
  word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
  word = (word ^ word >> 27) * 0x94D049BB133111EB;
  return word ^ word >> 31;
}

// All the reals that begin with these bits.
Interval bounds_of(const Roll& roll) {
  Integer bits;
  for (const uint64_t word : roll) bits = (bits << 64) + gmp_word(word);
  return Interval::hull(Interval::of_dyadic({bits, -kRollBits}, kRollBits),
                        Interval::of_dyadic({bits + 1, -kRollBits}, kRollBits));
}

}  // namespace

Dice::Dice(uint64_t seed, uint64_t stream) : state_(scrambled(scrambled(seed + kGoldenGamma) + stream)) {}

uint64_t Dice::next_word() {
  return scrambled(state_ += kGoldenGamma);
}

Roll Dice::roll() {
  Roll roll;
  for (uint64_t& word : roll) word = next_word();
  return roll;
}

// The words below 2^64 mod count are passed over, which leaves whole rounds of all remainders.
uint64_t Dice::below(uint64_t count) {
  uint64_t word = next_word();
  while (word < -count % count) word = next_word();
  return word % count;
}

Lottery::Lottery(std::span<const Interval> weights) {
  std::vector<Interval> totals;
  for (size_t option = 0; option < weights.size(); ++option) {
    if (weights[option].is_zero()) continue;
    options_.push_back(option);
    totals.push_back(totals.empty() ? weights[option] : totals.back() + weights[option]);
  }

  for (size_t index = 0; index + 1 < totals.size(); ++index) {
    const Interval place = totals[index] / totals.back();
    borders_.push_back({place, place.low_double(), place.high_double()});
  }
}

// The true borders ascend, so a place that is proved right for its two neighbors is right for all.
size_t Lottery::winner(const Roll& roll) const {
  const double low = static_cast<double>(roll[0] >> 11) * 0x1p-53;
  const double high = low + 0x1p-53;

  const auto next =
      std::ranges::partition_point(borders_, [&](const Border& each) { return each.high <= low; });
  const bool is_after_last = next == borders_.begin() || std::prev(next)->high <= low;
  const bool is_before_next = next == borders_.end() || high <= next->low;
  return is_after_last && is_before_next ? options_[next - borders_.begin()] : winner_by_all_bits(roll);
}

size_t Lottery::winner_by_all_bits(const Roll& roll) const {
  const Interval real = bounds_of(roll);
  for (size_t index = 0; index < borders_.size(); ++index) {
    if ((borders_[index].place.low() - real.high()).sign().value_or(-1) >= 0) return options_[index];
    if ((real.low() - borders_[index].place.high()).sign().value_or(-1) < 0) throw PrecisionLost{};
  }
  return options_.back();
}

}  // namespace statesum
