// Numbers that are only as precise as a picture needs, but of any size.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "statesum/statesum.h"

namespace statesum::report {

// mantissa * 10**exponent.
struct Magnitude {
  double mantissa = 0;  // 0, infinite, or from 1 up to 10 in size
  long double exponent = 0;

  static Magnitude of(double mantissa, long double exponent = 0);

  // "-12", "1.5e+900", "1/3" or "inf". Any other text gives nothing.
  static std::optional<Magnitude> read(std::string_view text);

  // Of an exact number, or of the middle of bounds.
  static Magnitude of(const Number& number);

  bool is_finite() const;
  long double log10_of_size() const;
  double in_units_of(long double power_of_ten) const;

  // To three digits.
  std::string rounded() const;
};

Magnitude operator+(const Magnitude& left, const Magnitude& right);
bool operator<(const Magnitude& left, const Magnitude& right);

}  // namespace statesum::report
