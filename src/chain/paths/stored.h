#pragma once

#include <utility>

#include "numbers/counted_doubles.h"
#include "numbers/wide_float.h"

namespace statesum::chain {

// A number as it lies in a large array. It is aligned to four bytes, so that a record with it has no gaps.
#pragma pack(push, 4)

template <class Number>
struct Stored {
  Number number{};

  Number get() const { return number; }
  void set(Number value) { number = value; }
};

template <>
struct Stored<WideFloatArithmetic::Number> {
  uint64_t mantissa = 0;
  int32_t exponent = 0;
  uint32_t roundings = 0;

  WideFloatArithmetic::Number get() const { return {mantissa, exponent, roundings}; }

  // Throws PrecisionLost if it does not fit.
  void set(const WideFloatArithmetic::Number& value) {
    if (!std::in_range<int32_t>(value.exponent) || !std::in_range<uint32_t>(value.roundings))
      throw PrecisionLost{};
    *this = {value.mantissa, static_cast<int32_t>(value.exponent), static_cast<uint32_t>(value.roundings)};
  }
};

template <>
struct Stored<CountedDoubles::Number> {
  double value = 0;
  uint32_t roundings = 0;

  CountedDoubles::Number get() const { return {value, roundings}; }
  void set(const CountedDoubles::Number& number) { *this = {number.value, number.roundings}; }
};

#pragma pack(pop)

}  // namespace statesum::chain
