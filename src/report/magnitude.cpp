#include "report/magnitude.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace statesum::report {
namespace {

constexpr std::string_view kDigits = "0123456789";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

std::optional<long double> read_exponent(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (!is_digits(text)) return std::nullopt;

  long double size = 0;
  for (const char digit : text) size = 10 * size + (digit - '0');
  return negative ? -size : size;
}

std::optional<Magnitude> read_unsigned(std::string_view text) {
  if (text == "inf") return Magnitude{HUGE_VAL};

  const size_t mark = std::min(text.find('e'), text.size());
  const std::optional<long double> exponent = mark < text.size() ? read_exponent(text.substr(mark + 1)) : 0;
  std::string digits(text.substr(0, mark));
  const size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  if (!exponent || !is_digits(digits)) return std::nullopt;

  const size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos) return Magnitude{};

  const std::string leading = digits.substr(first, 18).insert(1, ".");
  double mantissa = 0;
  std::from_chars(leading.data(), leading.data() + leading.size(), mantissa);
  return Magnitude::of(mantissa, *exponent + point - first - 1);
}

// The exponent at which both fit a double.
long double common_exponent(const Magnitude& left, const Magnitude& right) {
  if (left.mantissa == 0) return right.exponent;
  return right.mantissa == 0 ? left.exponent : std::max(left.exponent, right.exponent);
}

}  // namespace

Magnitude Magnitude::of(double mantissa, long double exponent) {
  if (mantissa == 0 || !std::isfinite(mantissa)) return {mantissa};
  const double shift = std::floor(std::log10(std::abs(mantissa)));
  return {mantissa / std::pow(10.0, shift), exponent + shift};
}

std::optional<Magnitude> Magnitude::read(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  if (sign < 0) text.remove_prefix(1);

  const size_t slash = text.find('/');
  const std::optional<Magnitude> above = read_unsigned(text.substr(0, slash));
  const std::optional<Magnitude> below =
      slash == std::string_view::npos ? Magnitude{1} : read_unsigned(text.substr(slash + 1));
  if (!above || !below) return std::nullopt;
  return of(sign * above->mantissa / below->mantissa, above->exponent - below->exponent);
}

Magnitude Magnitude::of(const Number& number) {
  return read(number.decimal).value_or(Magnitude{HUGE_VAL});
}

bool Magnitude::is_finite() const {
  return std::isfinite(mantissa);
}

long double Magnitude::log10_of_size() const {
  return exponent + std::log10(std::abs(mantissa));
}

double Magnitude::in_units_of(long double power_of_ten) const {
  if (mantissa == 0 || !is_finite()) return mantissa;
  return static_cast<double>(mantissa * std::pow(10.0L, exponent - power_of_ten));
}

std::string Magnitude::rounded() const {
  if (exponent >= 3 && exponent < 6) return fmt::format("{:.0f}", in_units_of(0));
  if (std::abs(exponent) < 5) return fmt::format("{:.3g}", in_units_of(0));
  return fmt::format("{:.3g}e{:+.0f}", mantissa, exponent);
}

Magnitude operator+(const Magnitude& left, const Magnitude& right) {
  const long double unit = common_exponent(left, right);
  return Magnitude::of(left.in_units_of(unit) + right.in_units_of(unit), unit);
}

bool operator<(const Magnitude& left, const Magnitude& right) {
  const long double unit = common_exponent(left, right);
  return left.in_units_of(unit) < right.in_units_of(unit);
}

}  // namespace statesum::report
