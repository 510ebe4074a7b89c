#include "engine/vectors.h"

#include <algorithm>
#include <bit>

namespace statesum {

static_assert(GMP_NUMB_BITS == 64);

WeightId WordVector::add_weight(const Quantity& weight) {
  weights_.push_back(weight.exact().get_num());
  weight_bits_ = std::max(weight_bits_, bit_length(weights_.back()));
  return weights_.size() - 1;
}

void WordVector::begin_step(size_t count, size_t terms) {
  const uint64_t growth = weight_bits_ + std::bit_width(terms);

  // The running bound is loose, so the numbers are measured before they are given more room.
  if (bits_ + growth > 64 * words_) bits_ = measure_bits();
  bits_ += growth;
  if (bits_ > 64 * words_) widen((bits_ + 63) / 64 + words_ / 16);

  assign_zeros(next_, count * words_, budget_);
}

// The whole product fits, so the top words of `terms` that a shifted pass leaves out are all 0.
void WordVector::add_multiple(mp_limb_t* sums, const mp_limb_t* terms, size_t words, const Integer& weight) {
  for (size_t shift = 0; shift < mpz_size(weight.get_mpz_t()); ++shift) {
    mpn_addmul_1(sums + shift, terms, words - shift, mpz_getlimbn(weight.get_mpz_t(), shift));
  }
}

uint64_t WordVector::measure_bits() const {
  for (size_t word = words_; word-- > 0;) {
    mp_limb_t any = 0;
    for (size_t index = word; index < current_.size(); index += words_) any |= current_[index];
    if (any != 0) return 64 * word + std::bit_width(any);
  }
  return 0;
}

void WordVector::widen(size_t words) {
  const size_t count = current_.size() / words_;
  assign_zeros(next_, count * words, budget_);
  for (size_t index = 0; index < count; ++index) {
    std::copy_n(current_.data() + index * words_, words_, next_.data() + index * words);
  }
  current_.swap(next_);
  words_ = words;
}

void WordVector::set(size_t index, const Quantity& value) {
  const Integer& number = value.exact().get_num();
  bits_ = std::max(bits_, bit_length(number));
  if (bits_ > 64 * words_) widen((bits_ + 63) / 64);
  mpz_export(current_.data() + index * words_, nullptr, -1, sizeof(mp_limb_t), 0, 0, number.get_mpz_t());
}

}  // namespace statesum
