// A sum of products of words, in three words, which hold 2^64 such products.
#pragma once

#include <array>
#include <cstdint>

#include "numbers/rational.h"

namespace statesum::sweep {

class ProductSum {
 public:
  void add(__uint128_t term) { high_ += __builtin_add_overflow(low_, term, &low_) ? 1 : 0; }

  // The words are below 2^63, so four products fit in two words. The count is a multiple of four.
  void add_products(const uint64_t* a, const uint64_t* b, size_t count) {
    const auto product = [&](size_t index) { return static_cast<__uint128_t>(a[index]) * b[index]; };
    ProductSum sum = *this;
    for (size_t index = 0; index < count; index += 4)
      sum.add(product(index) + product(index + 1) + product(index + 2) + product(index + 3));
    *this = sum;
  }

  Integer total() const {
    return integer_of_limbs(
        std::array<mp_limb_t, 3>{static_cast<uint64_t>(low_), static_cast<uint64_t>(low_ >> 64), high_});
  }

 private:
  __uint128_t low_ = 0;
  uint64_t high_ = 0;
};

}  // namespace statesum::sweep
