#include "program/values/rough.h"

#include <cmath>

#include "program/values/errors.h"

namespace statesum {

Value make_rough(double number) {
  if (std::isnan(number)) throw unsupported("nan");

  const uint64_t payload = (std::bit_cast<uint64_t>(number) + 128) >> 8;
  const auto kept = std::bit_cast<double>(payload << 8);
  if (std::isinf(kept)) return Value::infinity(kept < 0 ? -1 : 1);
  if (std::abs(kept) < 0x1p62 && kept == std::trunc(kept)) return Value::small(static_cast<int64_t>(kept));
  return Value::of(Type::rough, payload);
}

Value rough_uniform(uint64_t roll) {
  return make_rough((static_cast<double>(roll) + 0.5) / static_cast<double>(uint64_t{1} << kRolledBits));
}

bool may_equal_exact(Value rough) {
  constexpr int kZerosAtTheEnd = 24;
  return std::countr_zero(rough.payload()) >= kZerosAtTheEnd || std::abs(double_of_rough(rough)) >= 0x1p62;
}

}  // namespace statesum
