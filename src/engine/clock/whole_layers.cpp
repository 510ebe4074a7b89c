#include "engine/clock/whole_layers.h"

#include <bit>

namespace statesum {

static_assert(GMP_NUMB_BITS == 64);

// While numbers are short, fractions cost far more for each word. Later they cost about three times as much,
// but grow only by the edges that were taken, and take no room in the rows that weight has left.
bool WholeLayers::suit(const PassPlan& plan, const ClearedPass& cleared) {
  constexpr uint64_t kFewBits = 1024;
  constexpr double kLeastBusyShare = 1.0 / 8;

  const uint64_t passes = plan.busy_passes();
  const int bits = std::bit_width(cleared.per_pass);
  if (passes <= kFewBits / bits) return true;

  const double all_steps = static_cast<double>(passes) * static_cast<double>(plan.rows.size());
  return bits <= 3 * static_cast<int>(std::bit_width(cleared.least_per_pass)) &&
         plan.steps() >= kLeastBusyShare * all_steps;
}

WholeLayers::WholeLayers(const PassPlan& plan, const ClearedPass& cleared, const ClockProblem& problem,
                         Budget& budget)
    : plan_(plan), cleared_(cleared), budget_(budget), totals_(problem.outputs.size()) {
  for (const TimedInflow& inflow : problem.inflows)
    first_denominator_ = lcm(first_denominator_, inflow.weight.exact().get_den());
  widen(1);
}

void WholeLayers::widen(size_t words) {
  if (words > stride_) {
    const size_t stride = words + words / 4;
    for (std::vector<mp_limb_t>& layer : layers_) {
      budget_.reserve(8.0 * static_cast<double>(stride * plan_.rows.size()), "stepping the loop");
      std::vector<mp_limb_t> wider(stride * plan_.rows.size());
      for (size_t row = 0; row < plan_.rows.size(); ++row)
        std::copy_n(layer.data() + row * stride_, words_, wider.data() + row * stride);
      layer = std::move(wider);
    }
    stride_ = stride;
  }
  words_ = std::max(words_, words);
}

// With few words, a call to GMP would cost more than the sum.
void WholeLayers::pull(uint32_t begin, uint32_t end, size_t from_layer, size_t to_layer) {
  static constexpr std::array kByWords = {&WholeLayers::pull_rows<0>, &WholeLayers::pull_rows<1>,
                                          &WholeLayers::pull_rows<2>, &WholeLayers::pull_rows<3>,
                                          &WholeLayers::pull_rows<4>, &WholeLayers::pull_rows<5>,
                                          &WholeLayers::pull_rows<6>};
  const auto pull_all = kByWords[words_ < kByWords.size() ? words_ : 0];
  (this->*pull_all)(begin, end, layers_[from_layer].data(), layers_[to_layer].data());
}

template <size_t kWords>
void WholeLayers::pull_rows(uint32_t begin, uint32_t end, const mp_limb_t* from, mp_limb_t* to) {
  mp_limb_t top_bits = 0;
  for (uint32_t row = begin; row < end; ++row) {
    if (row % 256 == 255) budget_.poll();
    mp_limb_t* const sum = to + row * stride_;
    if constexpr (kWords > 0) {
      pull_short<kWords>(row, from, sum);
    } else {
      pull_long(row, from, sum);
    }
    top_bits |= sum[words_ - 1];
  }
  top_bits_.fetch_or(top_bits, std::memory_order_relaxed);
}

// A row's factors add up to less than 2^63, so a column of products fits in two words, with its carry.
template <size_t kWords>
inline void WholeLayers::pull_short(uint32_t row, const mp_limb_t* from, mp_limb_t* sum) const {
  std::array<__uint128_t, kWords> columns{};
  for (uint64_t i = plan_.rows[row].first_source; i < plan_.rows[row + 1].first_source; ++i) {
    const mp_limb_t* const term = from + plan_.sources[i] * stride_;
    const __uint128_t factor = cleared_.factors[i];
#pragma GCC unroll 6
    for (size_t word = 0; word < kWords; ++word) columns[word] += term[word] * factor;
  }

  __uint128_t carry = 0;
#pragma GCC unroll 6
  for (size_t word = 0; word < kWords; ++word) {
    carry += columns[word];
    sum[word] = static_cast<mp_limb_t>(carry);
    carry >>= 64;
  }
}

void WholeLayers::pull_long(uint32_t row, const mp_limb_t* from, mp_limb_t* sum) const {
  const auto words = static_cast<mp_size_t>(words_);
  std::fill_n(sum, words, 0);
  for (uint64_t i = plan_.rows[row].first_source; i < plan_.rows[row + 1].first_source; ++i) {
    const mp_limb_t* const term = from + plan_.sources[i] * stride_;
    if (cleared_.factors[i] == 1) {
      mpn_add_n(sum, sum, term, words);
    } else {
      mpn_addmul_1(sum, term, words, cleared_.factors[i]);
    }
  }
}

void WholeLayers::inject(uint32_t row, size_t layer, const Quantity& weight) {
  const Rational& exact = weight.exact();
  const Integer sum = integer_of_limbs(limbs_at(row, layer)) +
                      exact.get_num() * (first_denominator_ / exact.get_den()) * growth_in(time_);
  widen((bit_length(sum) + 2 * cleared_.gain_bits + 63) / 64);
  mpz_export(limbs_at(row, layer).data(), nullptr, -1, sizeof(mp_limb_t), 0, 0, sum.get_mpz_t());
}

void WholeLayers::collect(size_t output, uint32_t row, size_t layer) {
  if (mpn_zero_p(limbs_at(row, layer).data(), static_cast<mp_size_t>(words_)) != 0) return;

  Total& total = totals_[output];
  if (total.number != 0 && total.time < time_) total.number *= growth_in(time_ - total.time);
  total.number += integer_of_limbs(limbs_at(row, layer));
  total.row = row;
  total.time = time_;
}

// The next pass reads only what this one has written.
bool WholeLayers::finish_pass() {
  ++time_;
  if (std::bit_width(top_bits_.exchange(0)) + cleared_.gain_bits > 64) widen(words_ + 1);
  return true;
}

Quantity WholeLayers::total(size_t output) const {
  const Total& total = totals_[output];
  return ratio(total.number,
               first_denominator_ * growth_in(total.time) * gmp_word(cleared_.denominators[total.row]));
}

}  // namespace statesum
